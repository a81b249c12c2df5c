// The points of a worked example with their axes. The server has done the arithmetic.

import { legend } from "../../browser/js/controls.js";
import { Plane } from "../../browser/js/plane.js";

const ASPECT = 1.7;

/** @type {Part} */
export default function ({ root, options }) {
  const { points, mean, axes, point, rebuilt } = options;
  const ends = [0, 1].map((i) => {
    const values = [...points, point, rebuilt].map((p) => p[i]);
    return [Math.min(...values), Math.max(...values)];
  });
  const reach = 0.6 * Math.max((ends[0][1] - ends[0][0]) / ASPECT, ends[1][1] - ends[1][0]);
  const [x, y] = ends.map(([low, high], i) =>
    [-reach, reach].map((offset) => (low + high) / 2 + offset * (i ? 1 : ASPECT)),
  );
  const plane = new Plane({ x, y, label: "The points, their axes and the new point", titles: [] });
  plane.draw(
    plane.line(mean, axes[0], "main"),
    plane.line(mean, axes[1], "main thin"),
    plane.path([mean, rebuilt], "third wide"),
    plane.path([point, rebuilt], "other thin"),
    plane.dots(points, "large"),
    plane.dots([point], "other large"),
  );
  root.append(
    plane.element,
    legend(["main", "First axis"], ["other", "New point"], ["third", "Its weight"]),
  );
}
