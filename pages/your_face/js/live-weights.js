// Draws the first weights of the face on show: as bars, and as a point among the set's faces.

import { el, figure } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";

const REACH = 3; // standard deviations

/** @type {Part<{ bars: number, axes: number[], points: number[][] }>} */
export default function ({ root, set, options: { bars: count, axes, points } }) {
  const bars = Array.from({ length: Math.min(count, set.rank) }, () => el("i"));
  const columns = bars.map((bar, i) => el("span", {}, el("span", {}, bar), el("small", {}, i + 1)));
  const chart = el(
    "div",
    { class: "ef-columns", role: "img", "aria-label": "The first weights" },
    ...columns,
  );
  root.append(figure(chart, el("small", {}, `Your first weights, from −${REACH} to +${REACH} σ`)));

  const ends = [-REACH, REACH];
  const plane = new Plane({ x: ends, y: ends, aspect: 2.2, label: "You among the set’s faces" });
  const you = el("b", { class: "ef-you" });
  if (set.rank > 1) {
    plane.draw(plane.dots(points, "faint"));
    plane.area.append(you);
    const caption = `You among the set, by weights ${axes.map((i) => i + 1).join(" and ")}`;
    root.append(figure(plane.element, el("small", {}, caption)));
  }

  return ({ face, k }) => {
    const score = (i) => Math.max(-REACH, Math.min(face.weights[i] / set.spreads[i], REACH));
    for (const [i, bar] of bars.entries()) {
      bar.style.scale = `1 ${score(i) / REACH}`;
      bar.style.opacity = i < k ? "" : "0.3";
    }
    plane.place(you, axes.map(score));
  };
}
