// Shows the covariance matrix as it is seen from a turned pair of axes.

import { toolbar } from "../../browser/js/controls.js";
import { button, el, figure, fixed } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import { across, apply, covariance, ORIGIN, unit } from "../../browser/js/vectors.js";
import { formula, matrix } from "./formula.js";
import { turningVector } from "./turning-vector.js";

const REACH = [3, 2.75];

/** @type {Part<{ points: number[][], formula: string }>} */
export default function ({ root, options }) {
  const lab = turningVector(options.points, "The cloud and a pair of axes", REACH);
  const { state, plane, C, axes } = lab;
  const [x, y] = REACH.map((value) => [-value, value]);
  const turned = new Plane({ x, y, label: "The cloud in the new axes", titles: [] });
  root.append(
    el(
      "div",
      { class: "ef-halves" },
      figure(plane.element, "The old axes"),
      figure(turned.element, "The new axes: the weights"),
    ),
    toolbar(
      button("First eigenvector", () => state.change({ angle: axes[0] })),
      button("Flip the sign", () => state.change({ angle: (state.angle + 180) % 360 })),
      state.resetButton(),
    ),
  );
  const show = formula(root, options.formula);

  return () => {
    const u = unit(state.angle);
    const weights = options.points.map((point) => apply([u, across(u)], point));
    lab.draw(
      plane.line(ORIGIN, u, "main thin"),
      plane.line(ORIGIN, across(u), "third thin"),
      plane.arrow(ORIGIN, across(u), "third"),
    );
    turned.draw(
      turned.dots(weights, "faint"),
      turned.arrow(ORIGIN, [1, 0], "main"),
      turned.arrow(ORIGIN, [0, 1], "third"),
    );
    const D = covariance(weights);
    const trace = (M) => `${fixed(M[0][0])} + ${fixed(M[1][1])}`;
    show({
      C: matrix(C),
      D: matrix(D),
      old: trace(C),
      new: trace(D),
      trace: fixed(C[0][0] + C[1][1]),
    });
  };
}
