// Shows u and C u, so that the reader can find where C only stretches u.

import { toolbar } from "../../browser/js/controls.js";
import { el, fixed } from "../../browser/js/dom.js";
import {
  across,
  angleOf,
  apply,
  dot,
  minus,
  ORIGIN,
  times,
  turnBetween,
  unit,
} from "../../browser/js/vectors.js";
import { column, formula, matrix } from "./formula.js";
import { turningVector } from "./turning-vector.js";

/** @type {Part<{ points: number[][], formula: string }>} */
export default function ({ root, options }) {
  const lab = turningVector(options.points, "A cloud, the vector u, and C times u");
  const { state, plane, C } = lab;
  const verdict = el("b", { role: "status", class: "ef-finding" });
  root.append(plane.element, toolbar(verdict, state.resetButton()));
  const show = formula(root, options.formula);

  return () => {
    const u = unit(state.angle);
    const Cu = apply(C, u);
    const found = lab.onAxis() >= 0;
    lab.draw(
      plane.line(ORIGIN, u, found ? "main thin" : "thin dashed"),
      plane.arrow(ORIGIN, Cu, "other wide"),
      plane.text(minus(Cu, times(0.32, across(unit(angleOf(Cu))))), "Cu", "other symbol"),
    );
    verdict.textContent = found
      ? `An eigenvector! Cu = ${fixed(dot(u, Cu))} u`
      : `C turns u by ${fixed(Math.abs(turnBetween(state.angle, angleOf(Cu))), 0)}°`;
    verdict.classList.toggle("ef-found", found);
    show({ C: matrix(C), u: column(u), Cu: column(Cu) });
  };
}
