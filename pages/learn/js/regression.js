// Draws the best line beside the regression line.

import { legend, toolbar } from "../../browser/js/controls.js";
import { fixed } from "../../browser/js/dom.js";
import { bestAngle, covariance, foot, meanOf, unit } from "../../browser/js/vectors.js";
import { formula } from "./formula.js";
import { loosePoints } from "./loose-points.js";

/** @type {Part<{ points: number[][], formula: string }>} */
export default function ({ root, options }) {
  const lab = loosePoints(options.points, "The best line and the regression line");
  const { cloud, plane } = lab;
  const names = legend(["main", "Best line"], ["third", "Regression line"]);
  root.append(plane.element, toolbar(names, ...lab.buttons));
  const show = formula(root, options.formula);

  return () => {
    const { points } = cloud;
    const [centre, C] = [meanOf(points), covariance(points)];
    const u = unit(bestAngle(C));
    const slope = C[0][1] / C[0][0];
    const below = ([x]) => [x, centre[1] + slope * (x - centre[0])];
    plane.draw(
      plane.strokes(
        points.map((point) => [point, foot(point, centre, u)]),
        "main thin",
      ),
      plane.line(centre, u, "main"),
      C[0][0] > 1e-9 && [
        plane.strokes(
          points.map((point) => [point, below(point)]),
          "third thin",
        ),
        plane.line(centre, [1, slope], "third dashed"),
      ],
    );
    lab.showPoints();
    const written = (value) => (Math.abs(value) < 1e4 ? fixed(value) : "none: it is upright");
    show({
      covariance: fixed(C[0][1]),
      variance: fixed(C[0][0]),
      regression: written(slope),
      best: written(u[1] / u[0]),
    });
  };
}
