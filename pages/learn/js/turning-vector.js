// Draws a fixed cloud and a unit vector u that turns, for every lab on eigenvectors.

import { sharedState } from "../../browser/js/controls.js";
import { Plane } from "../../browser/js/plane.js";
import { bestAngle, covariance, ORIGIN, turnBetween, unit } from "../../browser/js/vectors.js";
import { dial } from "./dial.js";

const CIRCLE = Array.from({ length: 73 }, (_, i) => unit(5 * i));

export function turningVector(points, label, reach = [3.4, 2.05]) {
  const state = sharedState("turning vector", { angle: 80 });
  const [x, y] = reach.map((value) => [-value, value]);
  const plane = new Plane({ x, y, label, titles: [] });
  const C = covariance(points);
  const axes = [bestAngle(C), bestAngle(C) + 90];
  const turn = (angle) => state.change({ angle });
  const showDial = dial(plane, { label: "The vector u", radius: 1, special: () => axes, turn });
  return {
    state,
    plane,
    C,
    axes,
    /** Returns 0 or 1 if u is that eigenvector, and -1 if it is neither. */
    onAxis: () => axes.findIndex((axis) => Math.abs(turnBetween(axis, state.angle)) < 1e-6),
    draw(...shapes) {
      const u = unit(state.angle);
      plane.draw(
        plane.dots(points, "faint"),
        plane.path(CIRCLE, "thin"),
        shapes,
        plane.arrow(ORIGIN, u, "main"),
        plane.text(
          unit(state.angle + 16).map((value) => 1.22 * value),
          "u",
          "main symbol",
        ),
      );
      showDial(ORIGIN, state.angle);
    },
  };
}
