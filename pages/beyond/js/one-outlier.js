// Shows one outlier to drag, and the axes that PCA and a robust fit find.

import { state, toolbar } from "../../browser/js/controls.js";
import { el, fixed } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import {
  bestAngle,
  covariance,
  meanOf,
  ORIGIN,
  turnBetween,
  unit,
} from "../../browser/js/vectors.js";
import { robustAxis } from "./outliers.js";

/** @type {Part<{ outlier: number[], points: number[][] }>} */
export default function ({ root, options }) {
  const outlier = state({ point: options.outlier });
  const own = bestAngle(covariance(options.points));
  const sides = ["PCA", "Robust fit"].map((name) => {
    const plane = new Plane({ x: [-12, 12], y: [-4, 9], label: `The axis by ${name}`, titles: [] });
    const move = (point) => outlier.change({ point });
    const handle = plane.handle({ label: "The outlier", look: "other", step: 0.5, move });
    const reading = el("span");
    const element = el("div", {}, el("h3", {}, `${name}: `, reading), plane.element);
    return { plane, handle, reading, element };
  });
  const note = el("span");
  root.append(
    el("div", { class: "ef-sides" }, ...sides.map((side) => side.element)),
    toolbar(note, outlier.resetButton()),
  );

  return () => {
    const points = [...options.points, outlier.point];
    const robust = robustAxis(points);
    [{ mean: meanOf(points), angle: bestAngle(covariance(points)) }, robust].forEach((fit, i) => {
      const { plane, handle, reading } = sides[i];
      plane.draw(
        plane.dots(options.points),
        plane.line(ORIGIN, unit(own), "thin dashed"),
        plane.line(fit.mean, unit(fit.angle), "main"),
      );
      plane.place(handle, outlier.point);
      reading.textContent = `${fixed(Math.abs(turnBetween(own, fit.angle)), 1)}° off`;
    });
    const weight = fixed(robust.influence.at(-1));
    const unsettled = robust.converged ? "" : " The robust fit did not converge here.";
    note.textContent =
      "Drag the orange point. The dashed line is the axis of the other simulated points. " +
      `The robust fit gives the orange point a weight of ${weight}, out of 1.${unsettled}`;
  };
}
