// The set's photos that differ least from a face from outside it.

import { el, figure } from "../../browser/js/dom.js";
import { thumbnail } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";

/** @type {Part} */
export default function ({ root, set }) {
  const row = el("div");
  const hint =
    "These differ least, pixel by pixel. Pose, light and glasses count for as much as " +
    "features do, so this says nothing about who anyone is.";
  root.append(el("p", { class: "ef-hint" }, hint), row);
  const show = onChange(({ nearest = [] }) =>
    row.replaceChildren(
      ...nearest.map(([index, distance]) =>
        figure(
          thumbnail(set, index),
          set.people[set.place(index).person].name,
          el("small", {}, set.say(`${distance.toFixed(1)} grey levels`)),
        ),
      ),
    ),
  );
  return ({ face }) => show(face);
}
