// Shows the steps of the worked example, filled in from the numbers that `worked.js` takes.

import { sharedState } from "../../browser/js/controls.js";
import { button } from "../../browser/js/dom.js";
import { onChange, redraw } from "../../browser/js/view.js";
import { InputError, problem, rounded, work } from "./by-hand.js";
import { formula } from "./formula.js";

/** Returns the typed texts, which start from the link. */
export const typedOf = ({ linked }) =>
  sharedState("by-hand", {
    ...linked,
    ...(linked.problem && problem(Number(linked.problem))),
    overN: linked.overN === "1",
  });

/** Returns the result, or the reason why there is none. */
export function tried(xs, ys, point, overN) {
  try {
    return { reason: "", result: work(xs, ys, point, overN) };
  } catch (error) {
    if (error instanceof InputError) return { reason: error.message, result: null };
    throw error;
  }
}

/** @type {Part<{ formula: string, linked: Record<string, string> }>} */
export default function ({ root, options }) {
  const typed = typedOf(options);
  const show = formula(root, options.formula);
  let revealed = null; // the problem for which these steps have been asked for
  const reveal = button("Show these steps", () => {
    revealed = typed.problem;
    redraw();
  });
  root.append(reveal);
  const draw = onChange((xs, ys, point, overN, isHidden) => {
    root.firstElementChild.toggleAttribute("hidden", isHidden);
    reveal.hidden = !isHidden;
    const { result } = tried(xs, ys, point, overN);
    root.hidden = !result;
    if (result) show(written(result, `${xs}${ys}${point}`.includes(".")));
  });
  return () =>
    draw(
      typed.xs,
      typed.ys,
      typed.new,
      typed.overN,
      Boolean(typed.problem) && typed.problem !== revealed,
    );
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
