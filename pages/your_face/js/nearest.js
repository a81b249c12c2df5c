// The set's photos that differ least from a face from outside it.

import { el, figure } from "../../browser/js/dom.js";
import { levelsOf, thumbnail } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";

const SHOWN = 8;

/** @type {Part} */
export default function ({ root, set, signal }) {
  const row = el("div");
  const hint =
    "These differ least, pixel by pixel. Pose, light and glasses count for as much as " +
    "features do, so this says nothing about who anyone is.";
  root.append(el("p", { class: "ef-hint" }, hint), row);
  const card = ({ index, distance }) =>
    figure(
      thumbnail(set, index),
      set.people[set.place(index).person].name,
      el("small", {}, set.say(`${distance.toFixed(1)} grey levels`)),
    );
  let latest = null;
  const show = onChange(async (pixels, tone) => {
    latest = pixels;
    const nearest = await nearestTo(set, pixels, tone);
    if (latest === pixels && !signal.aborted) row.replaceChildren(...nearest.map(card));
  });
  return ({ face }) => show((face.grey ?? face).pixels, (face.grey ?? face).tone);
}

/** By the root mean square difference between the face in the set's tone and each thumbnail. */
async function nearestTo(set, pixels, { gain, offset }) {
  const matched = pixels.map((level, p) => gain[p % gain.length] * level + offset[p % gain.length]);
  const { width, height } = set;
  const context = el("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  const all = [];
  for (const index of set.people.flatMap(({ faces }) => faces)) {
    context.drawImage(...(await set.thumbnail(index)), 0, 0, width, height);
    const levels = levelsOf(context.getImageData(0, 0, width, height), set.isColour);
    let squares = 0;
    for (let p = 0; p < levels.length; p++) squares += (levels[p] - matched[p]) ** 2;
    all.push({ index, distance: Math.sqrt(squares / levels.length) });
  }
  return all.sort((a, b) => a.distance - b.distance).slice(0, SHOWN);
}
