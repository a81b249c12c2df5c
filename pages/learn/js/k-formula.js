// Shows a formula whose values the server has listed for every k.

import { number, percent } from "../../browser/js/dom.js";
import { formula } from "./formula.js";

/** @type {Part<{ formula: string, series: { dropped: number[], error: number[] } }>} */
export default function ({ root, set, options }) {
  const show = formula(root, options.formula);
  return ({ k }) => {
    const values = Object.entries(options.series).map(([name, list]) => [name, number(list[k])]);
    show({ k, next: k + 1, kept: percent(set.kept[k]), ...Object.fromEntries(values) });
  };
}
