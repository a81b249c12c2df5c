// Shows what the learning tracker sees and knows in the frame on show.

import { el, figure } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { colourBar, Picture } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";
import { trackedClip } from "./clip.js";

/** @type {Part<import("./clip.js").ClipOptions>} */
export default async function ({ root, options }) {
  const tracked = await trackedClip(options);
  const size = { width: tracked.side, height: tracked.side };
  const names = ["Patch", "Rebuilt", "Mean"];
  const [patch, rebuilt, mean] = names.map((name) => new Picture(size, name));
  const axes = [1, 2, 3, 4, 5].map((number) => new Picture(size, `Eigenface ${number}`));
  root.append(
    el("h3", {}, "What it has learnt"),
    el(
      "div",
      { class: "ef-cells" },
      ...[patch, rebuilt, mean].map((p, i) => figure(p.canvas, names[i])),
    ),
    el("div", { class: "ef-cells" }, ...axes.map((axis, i) => figure(axis.canvas, i + 1))),
    el(
      "p",
      { class: "ef-key" },
      colourBar(tracked.axisLimit),
      el("small", {}, "Eigenfaces: red is positive."),
    ),
  );

  const showBasis = onChange((basis) => {
    const [first, ...rest] = basis.map(bytes);
    mean.levels(first);
    axes.forEach((axis, i) => {
      axis.signed(
        Array.from(first, (_, p) => (rest[i]?.[p] ?? 128) - 128),
        127,
      );
      axis.canvas.parentElement.classList.toggle("ef-unused", !rest[i]);
    });
  });
  return () => {
    patch.levels(tracked.patch(0));
    rebuilt.levels(tracked.patch(1));
    showBasis(tracked.basis());
  };
}
