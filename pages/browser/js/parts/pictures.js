// Original, reconstruction and residual.

import { el, figure, setText } from "../dom.js";
import { colourBar, Picture } from "../paint.js";
import { inOwnTone, RunningSum } from "../rebuild.js";
import { onChange } from "../view.js";

const IN_GREY = "Red: original is brighter. Blue: darker.";
const IN_COLOUR = "Grey is no error. Colours are what is missing.";

/** @type {Part} */
export default function ({ root, set }) {
  const [original, reconstruction, residual] = ["Original", "Reconstruction", "Residual"].map(
    (label) => new Picture(set, label),
  );
  const title = el("b");
  const name = el("small");
  const progress = el("small");
  root.append(
    figure(original.canvas, title, name),
    figure(reconstruction.canvas, el("b", {}, "Reconstruction"), progress),
    figure(
      residual.canvas,
      el(
        "span",
        { class: "ef-title" },
        el("b", {}, "Residual"),
        colourBar(set.residualLimit, set.isColour),
      ),
      el("small", {}, set.isColour ? IN_COLOUR : IN_GREY),
    ),
  );

  const sum = new RunningSum(set);
  const difference = new Float64Array(set.mean.length);
  const showFace = onChange((face) => {
    original.levels(face.pixels);
    setText(title, face.title ?? "Original");
    setText(name, face.name);
  });
  const rebuild = onChange((face, k, ready) => {
    const matched = face.rebuilt?.k === ready ? face.rebuilt.pixels : sum.moveTo(face.weights, k);
    const pixels = inOwnTone(matched, face.tone);
    for (let p = 0; p < pixels.length; p++) difference[p] = face.pixels[p] - pixels[p];
    reconstruction.levels(pixels).dataset.k = ready;
    residual.signed(difference, set.residualLimit);
    root.ariaBusy = String(ready < k);
    const text = ready < k ? `loading eigenface ${ready + 1} of ${k}…` : recipe(k);
    setText(progress, set.say(text));
    root.dataset.caption = `${face.title ? "A new face" : face.name}, rebuilt with k = ${ready}`;
  });
  return ({ face, k }) => {
    showFace(face);
    rebuild(face, k, Math.min(k, face.depth ?? set.codes.length));
  };
}

function recipe(k) {
  return k === 0 ? "the mean face alone" : `mean + ${k} eigenface${k === 1 ? "" : "s"}`;
}
