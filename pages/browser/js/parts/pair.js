// Shows the chosen face and its reconstruction small, for views that need the room for a chart.

import { el } from "../dom.js";
import { Picture } from "../paint.js";
import { RunningSum } from "../rebuild.js";

/** @type {Part} */
export default function ({ root, set }) {
  const original = new Picture(set, "Original");
  const reconstruction = new Picture(set, "Reconstruction");
  const name = el("small");
  root.dataset.noFigure = "";
  root.append(
    original.canvas,
    el("span", { "aria-hidden": true }, "≈"),
    reconstruction.canvas,
    name,
  );

  const sum = new RunningSum(set);
  return ({ face, k }) => {
    original.levels(face.pixels);
    reconstruction.levels(sum.moveTo(face.weights, k)).dataset.k = sum.k;
    name.textContent = face.name;
  };
}
