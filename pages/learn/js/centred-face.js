// Shows in pictures that face - mean = centred face.

import { el, figure, fixed } from "../../browser/js/dom.js";
import { Picture, signedKey } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";
import { formula } from "./formula.js";

/** @type {Part<{ formula: string }>} */
export default function ({ root, set, options }) {
  const [face, mean, centred] = ["Face", "Mean face", "Centred face"].map(
    (name) => new Picture(set, set.say(name)),
  );
  const sign = (text) => el("span", { class: "ef-operator" }, text);
  const limit = 2 * set.residualLimit;
  root.append(
    el(
      "div",
      { class: "ef-equation" },
      figure(face.canvas, set.say("face x")),
      sign("−"),
      figure(mean.levels(set.mean), set.say("mean face μ")),
      sign("="),
      figure(centred.canvas, set.say("centred face a")),
    ),
    el(
      "p",
      { class: "ef-key" },
      ...signedKey(set, limit, "Red: brighter than the mean. Blue: darker."),
    ),
  );
  const show = formula(root, options.formula);
  const pixel = Math.floor(set.height / 2) * set.width + Math.floor(set.width / 2);
  const middle = set.isColour ? 3 * pixel : pixel;

  const draw = onChange((pixels) => {
    const difference = Array.from(pixels, (level, p) => level - set.mean[p]);
    face.levels(pixels);
    centred.signed(difference, limit);
    show({ x: pixels[middle], mean: fixed(set.mean[middle], 1), a: fixed(difference[middle], 1) });
  });
  return (view) => draw(view.face.pixels);
}
