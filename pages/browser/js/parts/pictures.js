// Shows the original, the reconstruction and the residual.

import { el, figure, setText, unbroken } from "../dom.js";
import { colourBar, Picture } from "../paint.js";
import { FaceSum } from "../rebuild.js";
import { onChange } from "../view.js";

const IN_GREY = "Red: original is brighter. Blue: darker.";
const IN_COLOUR = "Grey means no error. Colours show what is missing.";

/** @type {Part} */
export default function ({ root, set }) {
  const [original, reconstruction, residual] = ["Original", "Reconstruction", "Residual"].map(
    (label) => new Picture(set, label),
  );
  const title = el("b");
  const name = el("small");
  const progress = el("small");
  const key = el("span", { class: "ef-title" });
  const reading = el("small");
  root.append(
    figure(original.canvas, title, name),
    figure(reconstruction.canvas, el("b", {}, "Reconstruction"), progress),
    figure(residual.canvas, key, reading),
  );
  const showKey = onChange((isColour) => {
    key.replaceChildren(el("b", {}, "Residual"), colourBar(set.residualLimit, isColour));
    reading.textContent = isColour ? IN_COLOUR : IN_GREY;
  });
  showKey(set.isColour);

  const sum = new FaceSum(set);
  const showFace = onChange((face) => {
    original.levels(face.pixels);
    showKey(set.isColour || Boolean(face.channels));
    setText(title, face.title ?? "Original");
    setText(name, face.name);
  });
  const rebuild = onChange((face, k, ready) => {
    const pixels = sum.levels(face, ready);
    const difference = new Float32Array(pixels.length);
    for (let p = 0; p < pixels.length; p++) difference[p] = face.pixels[p] - pixels[p];
    reconstruction.levels(pixels).dataset.k = ready;
    residual.signed(difference, set.residualLimit);
    root.ariaBusy = String(ready < k);
    const text = ready < k ? `loading eigenface ${ready + 1} of ${k}…` : recipe(k, face.channels);
    setText(progress, set.say(text));
    root.dataset.caption = `${face.title ? "A new face" : face.name}, rebuilt with k = ${ready}`;
  });
  return ({ face, k }) => {
    showFace(face);
    rebuild(face, k, Math.min(k, face.depth ?? set.codes.length));
  };
}

function recipe(k, isByChannel) {
  if (k === 0) return isByChannel ? "the mean face, in your average colour" : "the mean face alone";
  return `mean + ${k} eigenface${k === 1 ? "" : "s"}${isByChannel ? `, by ${unbroken(`3 × ${k}`)} weights` : ""}`;
}
