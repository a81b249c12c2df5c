// Plots the variance along u as u turns.

import { toolbar } from "../../browser/js/controls.js";
import { el, fixed } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import { apply, foot, ORIGIN, unit, varianceAlong } from "../../browser/js/vectors.js";
import { landed } from "./dial.js";
import { column, formula, row } from "./formula.js";
import { turningVector } from "./turning-vector.js";

/** @type {Part<{ points: number[][], formula: string }>} */
export default function ({ root, options }) {
  const lab = turningVector(options.points, "The cloud, projected on u", [2.6, 2.4]);
  const { state, plane, C, axes } = lab;
  const height = (angle) => [angle, varianceAlong(C, unit(angle))];
  const graph = new Plane({
    x: [0, 360],
    y: [0, 1.2 * height(axes[0])[1]],
    aspect: 1.2,
    label: "The variance along u, against the angle of u",
    titles: ["Angle of u (degrees)", "Variance along u"],
  });
  graph.xTicks = [0, 90, 180, 270, 360];
  const move = ([angle]) => state.change({ angle: landed(angle, axes) });
  const handle = graph.handle({
    label: "The angle of u",
    look: "main",
    step: 2,
    move,
    say: ([x]) => `${Math.round(x)} degrees`,
  });
  const verdict = el("b", { role: "status", class: "ef-finding ef-found" });
  root.append(
    el("div", { class: "ef-halves" }, plane.element, graph.element),
    toolbar(verdict, state.resetButton()),
  );
  const show = formula(root, options.formula);
  const curve = Array.from({ length: 121 }, (_, i) => height(3 * i));

  return () => {
    const u = unit(state.angle);
    const Cu = apply(C, u);
    lab.draw(
      plane.line(ORIGIN, u, "main thin"),
      plane.dots(
        options.points.map((point) => foot(point, ORIGIN, u)),
        "main faint",
      ),
      plane.arrow(ORIGIN, Cu, "other wide"),
    );
    graph.draw(graph.path(curve, "main"), graph.line([state.angle, 0], [0, 1], "thin dashed"));
    graph.place(handle, height(state.angle));
    const words = ["The peak: Cu lines up with u", "The lowest point: lined up again"];
    verdict.textContent = words[lab.onAxis()] ?? "";
    show({ uT: row(u), Cu: column(Cu), variance: fixed(height(state.angle)[1]) });
  };
}
