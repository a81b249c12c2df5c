// Draws the face at each end of a map's axes, which is the mean face moved along one eigenface.

import { el, figure } from "../dom.js";
import { Picture } from "../paint.js";
import { addEigenface } from "../rebuild.js";

const DEVIATIONS = 2;
const ENDS = [
  { side: "left", axis: 0, sign: -1 },
  { side: "right", axis: 0, sign: 1 },
  { side: "bottom", axis: 1, sign: -1 },
  { side: "top", axis: 1, sign: 1 },
];

/** Returns mean + x · eigenface + y · eigenface, or null while one of the two is on its way. */
export function faceAt(set, axes, place) {
  if (Math.max(...axes) > set.codes.length) return null;
  const pixels = Float64Array.from(set.mean);
  for (const [i, axis] of axes.entries()) addEigenface(pixels, set, axis - 1, place[i]);
  return pixels;
}

/** Returns the four figures, and the function that paints them for two eigenfaces. */
export function axisEnds(set) {
  const pictures = ENDS.map(() => new Picture(set, ""));
  const amount = ({ sign }) => `${sign < 0 ? "−" : "+"}${DEVIATIONS}σ`;
  const figures = ENDS.map((end, i) => {
    const element = figure(pictures[i].canvas, el("small", {}, amount(end)));
    element.className = `ef-axis-end ef-at-${end.side}`;
    return element;
  });
  function paint(axes) {
    for (const [i, end] of ENDS.entries()) {
      const number = axes[end.axis];
      const pixels = faceAt(set, [number], [end.sign * DEVIATIONS * set.spreads[number - 1]]);
      const canvas = pictures[i].levels(pixels ?? set.mean);
      canvas.ariaLabel = canvas.title = set.say(
        `Mean face ${amount(end)} along eigenface ${number}`,
      );
      canvas.classList.toggle("ef-stale", !pixels);
    }
  }
  return { figures, paint };
}
