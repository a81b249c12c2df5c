// Shows a line through a cloud of points, with the variance along it and the error off it.

import { toolbar } from "../../browser/js/controls.js";
import { button, el, fixed } from "../../browser/js/dom.js";
import {
  across,
  bestAngle,
  covariance,
  foot,
  meanOf,
  unit,
  varianceAlong,
} from "../../browser/js/vectors.js";
import { formula } from "./formula.js";
import { loosePoints } from "./loose-points.js";

/** @type {Part<{ points: number[][], formula: string }>} */
export default function ({ root, options }) {
  const lab = loosePoints(options.points, "Points, a line, and each point’s distance from it");
  const { cloud, plane } = lab;
  const showDial = lab.dial("The line", 2.8);
  const shares = [el("i", { class: "ef-main" }), el("i", { class: "ef-other" })];
  const best = button("Best line", () =>
    cloud.change({ angle: bestAngle(covariance(cloud.points)) }),
  );
  root.append(
    plane.element,
    el("div", { class: "ef-shares" }, ...shares),
    toolbar(best, ...lab.buttons),
  );
  const show = formula(root, options.formula);

  return () => {
    const { points, angle } = cloud;
    const [centre, C, u] = [meanOf(points), covariance(points), unit(angle)];
    const feet = points.map((point) => foot(point, centre, u));
    plane.draw(
      plane.strokes(
        points.map((point, i) => [point, feet[i]]),
        "other",
      ),
      plane.line(centre, u, "main"),
      plane.dots(feet, "main"),
    );
    lab.showPoints();
    showDial(centre, angle);
    const [along, off] = [u, across(u)].map((direction) => varianceAlong(C, direction));
    for (const [i, value] of [along, off].entries())
      shares[i].style.flexGrow = (100 * value) / (along + off);
    show({
      along: fixed(along),
      off: fixed(off),
      total: fixed(along + off),
      most: fixed(varianceAlong(C, unit(bestAngle(C)))),
    });
  };
}
