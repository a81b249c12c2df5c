// The steps of the worked example, filled in from the numbers that `worked.js` takes.

import { sharedState } from "../../browser/js/controls.js";
import { onChange } from "../../browser/js/view.js";
import { InputError, rounded, work } from "./by-hand.js";
import { formula } from "./formula.js";

/** The typed texts, which start from the link. */
export const typedOf = ({ linked }) =>
  sharedState("by-hand", { ...linked, overN: linked.overN === "1" });

/** The result, or { problem }. */
export function tried(xs, ys, point, overN) {
  try {
    return { problem: "", result: work(xs, ys, point, overN) };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message, result: null };
    throw error;
  }
}

/** @type {Part} */
export default function ({ root, options }) {
  const [typed, show] = [typedOf(options), formula(root, options.formula)];
  const draw = onChange((xs, ys, point, overN) => {
    const { result } = tried(xs, ys, point, overN);
    root.hidden = !result;
    if (result) show(written(result, `${xs}${ys}${point}`.includes(".")));
  });
  return () => draw(typed.xs, typed.ys, typed.new, typed.overN);
}

export function written(result, asDecimals) {
  const exact = (fraction) => fraction.written(asDecimals);
  const factor = (text) => (/[−/]/.test(text) ? `(${text})` : text);
  const rows = (all) => all.map((row) => row.map(exact));
  const [first, second, p, q] = [...result.eigenvalues, ...result.solution].map((x) => rounded(x));
  const [v1, v2] = result.axes.map((axis) => axis.map((entry) => [rounded(entry)]));
  const { a, b, c, centred } = result;
  const names = ["a", "c", "trace", "determinant", "discriminant"];
  return {
    ...Object.fromEntries(names.map((name) => [name, exact(result[name])])),
    ...{ first, second, p, q, v1, v2, divisor: result.divisor, b: factor(exact(b)) },
    X: rows(result.points),
    A: rows(result.A),
    C: rows([
      [a, b],
      [b, c],
    ]),
    mean: rows([result.mean]),
    point: rows([result.point]),
    centred: rows([centred]),
    length: rounded(result.length),
    products: centred
      .map((entry, i) => `${factor(exact(entry))} × ${factor(v1[i][0])}`)
      .join(" + "),
    weight: rounded(result.weight, 2),
    rebuilt: [result.rebuilt.map((entry) => rounded(entry, 2))],
  };
}
