// Adds its numbers to each chart's name. They are read off the chart, which the browser may change.

import { chartInWords, nameIn, withWords } from "../in-words.js";
import { plots, shownTraces } from "../internals.js";
import { afterEachChange } from "../page-changes.js";

/** @type {Part} */
export default function ({ signal }) {
  const drawn = new WeakMap(); // of each chart, the values that its words were made from
  afterEachChange(() => {
    for (const plot of /** @type {any[]} */ (plots())) {
      const named = plot.closest("[aria-label]");
      const traces = shownTraces(plot);
      const values = [named.ariaLabel, ...traces.flatMap(({ x, y }) => [x, y])];
      if (drawn.get(plot)?.every((value, i) => value === values[i])) continue;
      const series = traces.map(({ name, x, y, mode = "lines" }) => ({
        name,
        xs: x,
        ys: y,
        isLine: mode.includes("lines"),
      }));
      const titles = [plot.layout.xaxis, plot.layout.yaxis].map((axis) => axis?.title?.text);
      named.ariaLabel = withWords(nameIn(named.ariaLabel), chartInWords(series, titles));
      drawn.set(plot, [named.ariaLabel, ...values.slice(1)]);
    }
  }, signal);
}
