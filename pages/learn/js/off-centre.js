// Slides a cloud away from the origin, and shows the axis that is found with and without centring.

import { checkbox, state, toolbar } from "../../browser/js/controls.js";
import { fixed } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import {
  bestAngle,
  covariance,
  ORIGIN,
  plus,
  turnBetween,
  unit,
} from "../../browser/js/vectors.js";
import { formula, row } from "./formula.js";

const cloud = state({ mean: [0, 0], centring: false });

/** @type {Part<{ formula: string, points: number[][] }>} */
export default function ({ root, options }) {
  const label = "A cloud of points and the axis found for it";
  const plane = new Plane({ x: [-5, 12], y: [-3, 7], label, titles: [] });
  const move = (mean) => cloud.change({ mean });
  const handle = plane.handle({
    label: "The cloud’s mean",
    look: "other",
    text: "μ",
    step: 0.5,
    move,
  });
  const centring = checkbox("Centre first", (value) => cloud.change({ centring: value }));
  root.append(plane.element, toolbar(centring, cloud.resetButton()));
  const show = formula(root, options.formula);

  return () => {
    const points = options.points.map((point) => plus(point, cloud.mean));
    const through = cloud.centring ? cloud.mean : ORIGIN;
    const [found, own] = [through, cloud.mean].map((at) => bestAngle(covariance(points, at)));
    plane.draw(
      plane.dots(points),
      plane.line(cloud.mean, unit(own), "thin dashed"),
      plane.line(through, unit(found), "main"),
      plane.dots([ORIGIN], "main"),
      plane.text([-1.3, -0.7], "origin"),
    );
    plane.place(handle, cloud.mean);
    centring.show(cloud.centring);
    show({ mean: row(cloud.mean, 1), miss: fixed(Math.abs(turnBetween(found, own)), 1) });
  };
}
