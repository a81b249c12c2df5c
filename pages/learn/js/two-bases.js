// Shows one point's coordinates along the page's axes, and along a turned pair.

import { toolbar } from "../../browser/js/controls.js";
import { fixed } from "../../browser/js/dom.js";
import { across, dot, foot, meanOf, minus, plus, times, unit } from "../../browser/js/vectors.js";
import { factor, formula, row } from "./formula.js";
import { loosePoints } from "./loose-points.js";

/** @type {Part<{ points: number[][], formula: string }>} */
export default function ({ root, options }) {
  const lab = loosePoints(options.points, "The ringed point, measured along two pairs of axes");
  const { cloud, plane } = lab;
  const showDial = lab.dial("The line", 2.8);
  root.append(plane.element, toolbar(...lab.buttons));
  const show = formula(root, options.formula);

  return () => {
    const centre = meanOf(cloud.points);
    const point = cloud.points[cloud.chosen];
    const u = unit(cloud.angle);
    const a = minus(point, centre);
    const second = across(u);
    const axis = (direction, name, look) => [
      plane.line(centre, direction, `${look} thin`),
      plane.arrow(centre, plus(centre, direction), look),
      plane.text(
        plus(centre, plus(times(0.9, direction), times(0.45, across(direction)))),
        name,
        `${look} symbol`,
      ),
    ];
    plane.draw(
      plane.path([centre, [point[0], centre[1]], point], "dashed"),
      plane.path([centre, foot(point, centre, u)], "main wide"),
      plane.path([foot(point, centre, u), point], "other wide"),
      axis(u, "u", "main"),
      axis(second, "u′", "other"),
    );
    lab.showPoints();
    showDial(centre, cloud.angle);
    const weights = [dot(a, u), dot(a, second)];
    show({
      a: row(a),
      products: [0, 1].map((i) => `${factor(a[i])} × ${factor(u[i])}`).join(" + "),
      first: fixed(weights[0]),
      w: row(weights),
    });
  };
}
