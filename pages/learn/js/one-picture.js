// Treats one face as a matrix, and rebuilds it from its own largest layers.

import { range, state, toolbar } from "../../browser/js/controls.js";
import { el, figure, fixed } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { keepInLink, onChange } from "../../browser/js/view.js";
import { formula } from "./formula.js";
import { layersOf, sumOf } from "./svd.js";

const USUAL_LAYERS = 5;
const choice = state({ k: USUAL_LAYERS });
let isLinkUsed = false;

/** @type {Part<{ layers: number, formula: string }>} */
export default function ({ root, set, options, signal }) {
  if (!isLinkUsed) choice.k = options.layers || USUAL_LAYERS;
  isLinkUsed = true;
  keepInLink(() => ({ layers: choice.k === USUAL_LAYERS ? null : choice.k }), signal);
  const { height } = set;
  const width = set.mean.length / height; // in colour, a row has three values a pixel
  const most = Math.min(height, width);
  const [original, rebuilt, last] = ["Original", "From its layers", "The last layer"].map(
    (name) => new Picture(set, name),
  );
  const [sumName, lastName] = [el("b"), el("b")];
  const slider = range("Layers", { min: 1, max: most }, (k) => choice.change({ k }));
  const key = set.isColour ? "Grey is zero." : "Red adds, blue takes away.";
  root.append(
    el(
      "div",
      { class: "ef-pictures" },
      figure(original.canvas, el("b", {}, "Original")),
      figure(rebuilt.canvas, sumName),
      figure(last.canvas, lastName, el("small", {}, key)),
    ),
    toolbar(slider, choice.resetButton()),
  );
  const show = formula(root, options.formula);

  let layers = [];
  const split = onChange(({ pixels }) => {
    original.levels(pixels);
    layers = layersOf(
      Array.from({ length: height }, (_, y) => pixels.slice(y * width, (y + 1) * width)),
    );
  });
  const draw = onChange((face, k) => {
    split(face);
    rebuilt.levels(sumOf(layers.slice(0, k), height, width)).dataset.k = k;
    const layer = sumOf([layers[k - 1]], height, width);
    last.signed(
      layer,
      layer.reduce((limit, value) => Math.max(limit, Math.abs(value)), 1e-6),
    );
    sumName.textContent = `${k} layer${k === 1 ? "" : "s"}`;
    lastName.textContent = `Layer ${k}, magnified`;
    slider.show(k, `k = ${k}`);
    const left = Math.hypot(...layers.slice(k).map(({ size }) => size));
    show({
      k,
      most,
      rows: height,
      columns: width,
      numbers: fixed(k * (height + width), 0),
      all: fixed(height * width, 0),
      error: fixed(left / Math.sqrt(height * width), 1),
    });
  });
  return ({ face }) => draw(face, Math.min(choice.k, most));
}
