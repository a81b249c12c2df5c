// Shows how much of each weight the lighting and the person explain, and the eigenface of a chosen
// bar.

import { state } from "../../browser/js/controls.js";
import { el, figure } from "../../browser/js/dom.js";
import { labelShares } from "../../browser/js/label-shares.js";
import { faceAt } from "../../browser/js/map/axis-ends.js";
import { Picture } from "../../browser/js/paint.js";
import { eigenface } from "../../browser/js/rebuild.js";
import { onChange } from "../../browser/js/view.js";

const DEVIATIONS = 2;

/** @type {Part<{ rows: LabelShares[] }>} */
export default function ({ root, set, options }) {
  const chosen = state({ number: 1 });
  const bars = labelShares(options.rows, (number) => chosen.change({ number }));
  const names = [`Mean − ${DEVIATIONS}σ`, "Eigenface", `Mean + ${DEVIATIONS}σ`];
  const [lower, middle, higher] = names.map((name) => new Picture(set, name));
  const title = el("b");
  root.dataset.caption = "What each eigenface carries";
  root.append(
    bars.element,
    el(
      "div",
      { class: "ef-carried-faces" },
      figure(lower.canvas, names[0]),
      figure(middle.canvas, title),
      figure(higher.canvas, names[2]),
    ),
  );
  const show = onChange((number, hasArrived) => {
    bars.mark({ [number]: "" });
    if (!hasArrived) return;
    const step = DEVIATIONS * set.spreads[number - 1];
    title.textContent = `Eigenface ${number}`;
    lower.levels(faceAt(set, [number], [-step]));
    middle.signed(eigenface(set, number - 1), set.eigenfaceLimit);
    higher.levels(faceAt(set, [number], [step]));
  });
  return () => show(chosen.number, chosen.number <= set.codes.length);
}
