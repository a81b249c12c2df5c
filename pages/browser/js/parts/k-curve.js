// Draws one of the set's curves against k, with a marker that follows the slider.

import { KChart } from "../k-chart.js";
import { CURVES } from "../k-curves.js";
import { onChange } from "../view.js";

/**
 * @typedef {object} Options
 * @property {string} curve
 * @property {{ training?: number[], test?: number[], typical?: number[] }} [errors]
 */

/** @type {Part<Options>} */
export default function ({ root, set, options, signal }) {
  const chart = new KChart(set, signal);
  root.append(chart.element);
  const plot = onChange((face, photo) => {
    const ofFace = photo && (photo.about ? "The sample" : "Your face");
    const curves = CURVES[options.curve](set, face, { ...options.errors, ofFace });
    chart.plot(curves);
    root.dataset.caption = curves.name;
  });
  return ({ face, photo, k }) => {
    plot(options.curve === "face" ? face : null, photo);
    chart.mark(k);
  };
}
