// Shows how much memory the covariance matrix and the Gram matrix take, for a set of any size.

import { checkbox, field, sharedState, toolbar } from "../../browser/js/controls.js";
import { button, el, fixed } from "../../browser/js/dom.js";
import { keepInLink } from "../../browser/js/view.js";

const SIZES = { pictures: "Pictures, n", height: "Height", width: "Width" };
const UNITS = ["bytes", "kB", "MB", "GB", "TB", "PB", "EB"];

/**
 * @typedef {object} Options
 * @property {Record<string, number>} linked
 * @property {Record<string, Record<string, number>>} presets
 * @property {Record<string, number>} largest
 * @property {number} bytesPerNumber
 */

/** @type {Part<Options>} */
export default function ({ root, options: { linked, presets, largest, bytesPerNumber }, signal }) {
  const chosen = sharedState("calculator", linked);
  const names = Object.keys(SIZES);
  const fields = names.map((name) => {
    const limits = { type: "number", min: 1, max: largest[name] };
    const take = (text) =>
      text >= 1 && chosen.change({ [name]: Math.min(Math.floor(text), limits.max) });
    return field(SIZES[name], limits, take);
  });
  const colour = checkbox("In colour", (on) => chosen.change({ channels: Number(on) }));
  const buttons = Object.entries(presets).map(([title, shape]) =>
    button(title, () => chosen.change(shape)),
  );
  const scores = el("div", { class: "ef-sizes" });
  const verdict = el("p");
  root.append(
    el("div", { class: "ef-fields" }, ...fields),
    toolbar(...buttons, colour),
    scores,
    verdict,
  );
  const changed = ([name, usual]) => [name, chosen[name] === usual ? null : chosen[name]];
  keepInLink(() => Object.fromEntries(Object.entries(presets.Yale).map(changed)), signal);

  const score = (name, side) => {
    const bytes = bytesPerNumber * side ** 2;
    const power = Math.min(Math.floor(Math.log10(bytes) / 3), UNITS.length - 1);
    const size = `${fixed(bytes / 1000 ** power, power > 1 ? 2 : 0)} ${UNITS[power]}`;
    return el(
      "p",
      {},
      el("small", {}, `${name}, ${fixed(side, 0)} × ${fixed(side, 0)}`),
      el("b", {}, size),
    );
  };
  let shown = "";
  return () => {
    const [n, d] = [chosen.pictures, chosen.height * chosen.width * (chosen.channels ? 3 : 1)];
    if (shown === JSON.stringify(chosen)) return;
    shown = JSON.stringify(chosen);
    for (const [i, name] of names.entries()) fields[i].show(chosen[name]);
    colour.show(Boolean(chosen.channels));
    scores.replaceChildren(score("Covariance", d), score("Gram", n));
    const ratio = (Math.max(n, d) / Math.min(n, d)) ** 2;
    const larger = `The ${d > n ? "covariance" : "Gram"} matrix is ${fixed(ratio, ratio >= 10 ? 0 : 2)} times as large.`;
    verdict.textContent = n === d ? "They are the same size." : larger;
  };
}
