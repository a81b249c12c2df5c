// Makes faces that are in no photo, by running the decoder on random weights.

import { state, toolbar } from "../../browser/js/controls.js";
import { button, el } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { normals } from "../../browser/js/random.js";
import { RunningSum } from "../../browser/js/rebuild.js";
import { onChange } from "../../browser/js/view.js";
import { formula } from "./formula.js";

const FACES = 4;
const choice = state({ seed: 3 });

/** @type {Part<{ formula: string }>} */
export default function ({ root, set, options }) {
  const faces = Array.from({ length: FACES }, (_, i) => ({
    picture: new Picture(set, set.say(`Random face ${i + 1}`)),
    sum: new RunningSum(set),
    weights: [],
  }));
  const again = button("Draw again", () => choice.change({ seed: choice.seed + 1 }));
  root.append(
    el("div", { class: "ef-drawn" }, ...faces.map(({ picture }) => picture.canvas)),
    toolbar(again, el("small", {}, set.say("Simulated: none of these faces is a photo."))),
  );
  const show = formula(root, options.formula);
  const drawWeights = onChange((seed) => {
    const normal = normals(seed);
    for (const face of faces) face.weights = set.spreads.map((spread) => spread * normal());
  });
  const paint = onChange((_seed, k, _arrived) => {
    for (const { picture, sum, weights } of faces)
      picture.levels(sum.moveTo(weights, k)).dataset.k = sum.k;
    root.dataset.caption = set.say(`Simulated faces, each from ${k} random weights`);
    show({ k });
  });
  return ({ k }) => {
    drawWeights(choice.seed);
    paint(choice.seed, k, Math.min(k, set.codes.length));
  };
}
