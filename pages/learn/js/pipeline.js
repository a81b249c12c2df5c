// Shows one face on its way through PCA and back, with or without the mean at the end.

import { checkbox, state, toolbar } from "../../browser/js/controls.js";
import { el, figure, fixed, number } from "../../browser/js/dom.js";
import { Picture, signedKey } from "../../browser/js/paint.js";
import { RunningSum } from "../../browser/js/rebuild.js";
import { formula } from "./formula.js";

const choice = state({ withMean: true });
const WEIGHTS_SHOWN = 3;

/** @type {Part<{ formula: string }>} */
export default function ({ root, set, options }) {
  const [original, centred, mixed, result] = ["Original", "Centred", "Mix", "Reconstruction"].map(
    (name) => new Picture(set, name),
  );
  const arrow = () => el("span", { class: "ef-operator" }, "→");
  const weights = el("div", { class: "ef-list" });
  const [weightsName, resultName] = [el("span"), el("span")];
  const withMean = checkbox("Add the mean back", (value) => choice.change({ withMean: value }));
  const limit = 2 * set.residualLimit;
  root.append(
    el(
      "div",
      { class: "ef-equation ef-long" },
      figure(original.canvas, set.say("face")),
      arrow(),
      figure(centred.canvas, "centred"),
      arrow(),
      figure(weights, weightsName),
      arrow(),
      figure(mixed.canvas, "mix"),
      arrow(),
      figure(result.canvas, resultName),
    ),
    toolbar(withMean, ...signedKey(set, limit, "Red: above the mean."), choice.resetButton()),
  );
  const show = formula(root, options.formula);
  const sum = new RunningSum(set);

  return ({ face, k }) => {
    const rebuilt = sum.moveTo(face.weights, k);
    const mix = rebuilt.map((level, p) => level - set.mean[p]);
    original.levels(face.pixels);
    centred.signed(
      Array.from(face.pixels, (level, p) => level - set.mean[p]),
      limit,
    );
    mixed.signed(mix, limit);
    result.levels(choice.withMean ? rebuilt : mix).dataset.k = sum.k;
    resultName.textContent = choice.withMean ? "plus mean" : "the ghost";
    withMean.show(choice.withMean);
    const first = face.weights.slice(0, Math.min(k, WEIGHTS_SHOWN)).map(number);
    const lines = k > WEIGHTS_SHOWN ? [...first, "⋮"] : first;
    weights.replaceChildren(...lines.map((line) => el("span", {}, line)));
    weightsName.textContent = `${k} weight${k === 1 ? "" : "s"}`;
    const error = choice.withMean ? face.errors[k] : distance(mix, face.pixels);
    show({ k, mean: choice.withMean ? "μ +" : "", error: fixed(error, 1) });
  };
}

function distance(a, b) {
  return Math.sqrt(a.reduce((sum, level, p) => sum + (level - b[p]) ** 2, 0) / a.length);
}
