// Shows V^T V beside V V^T, for the shrunken faces.

import { range, state, toolbar } from "../../browser/js/controls.js";
import { el, figure, fixed } from "../../browser/js/dom.js";
import { colourBar, Picture } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";
import { formula } from "./formula.js";
import { loadSmall } from "./small-faces.js";

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** @type {Part<{ formula: string, face: number[] }>} */
export default async function ({ root, set, options }) {
  const { d, eigenfaces } = await loadSmall(set);
  const chosen = state({ k: Math.min(8, eigenfaces.length) });
  const limits = { min: 1, max: eigenfaces.length, step: 1 };
  const slider = range("Columns of V", limits, (k) => chosen.change({ k }));
  const figures = el("div", { class: "ef-halves ef-matrices" });
  root.append(figures, toolbar(slider, chosen.resetButton()));
  const show = formula(root, options.formula);
  const large = new Picture({ width: d, height: d }, "V times V transposed");

  const draw = onChange((k) => {
    const columns = eigenfaces.slice(0, k);
    const dots = columns.flatMap((a) => columns.map((b) => dot(a, b)));
    const P = new Float64Array(d * d);
    for (const v of columns) {
      for (let i = 0; i < d; i++) for (let j = 0; j < d; j++) P[i * d + j] += v[i] * v[j];
    }
    const small = new Picture({ width: k, height: k }, "V transposed times V").signed(dots, 1);
    small.classList.add("ef-blocky");
    const limit = Number((k / d).toPrecision(1));
    const name = (...text) => el("span", { class: "ef-title" }, el("span", {}, ...text));
    const T = () => el("sup", {}, "T");
    figures.replaceChildren(
      figure(small, name("V", T(), `V, ${k} × ${k}`), colourBar(1)),
      figure(large.signed(P, limit), name("VV", T(), `, ${d} × ${d}`), colourBar(limit)),
    );
    slider.show(k, `k = ${k}`);

    const project = (x) => x.map((_, i) => dot(P.subarray(i * d, (i + 1) * d), x));
    const moved = (from, to) => Math.hypot(...from.map((value, i) => value - to[i]));
    const once = project(options.face);
    show({
      first: fixed(moved(options.face, once), 1),
      second: fixed(moved(once, project(once)), 1),
    });
  });
  return () => draw(chosen.k);
}
