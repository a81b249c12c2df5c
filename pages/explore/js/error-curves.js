// Draws the chosen curve against k, with the chosen face rebuilt at a few places along it.

import { el, figure, number } from "../../browser/js/dom.js";
import { kAt, placeOf } from "../../browser/js/k-axis.js";
import { KChart } from "../../browser/js/k-chart.js";
import { CURVES } from "../../browser/js/k-curves.js";
import { Picture } from "../../browser/js/paint.js";
import { RunningSum } from "../../browser/js/rebuild.js";
import { onChange } from "../../browser/js/view.js";
import { curveChoices } from "./error-controls.js";

const STOPS = 7; // of which a phone shows every second

/** @type {Part<{ errors: { typical: number[], training: number[], test: number[] }, linked: Record<string, string> }>} */
export default function ({ root, set, options, signal }) {
  const chosen = curveChoices(options);
  const chart = new KChart(set, signal);
  const ks = stopsUpTo(set.rank);
  const pictures = ks.map((k) => new Picture(set, set.say(`The face with k = ${k}`)));
  const stops = ks.map((k, i) => figure(pictures[i].canvas, el("small", {}, `k = ${number(k)}`)));
  for (const [i, stop] of stops.entries())
    stop.style.left = `${(100 * placeOf(ks[i])) / placeOf(set.rank)}%`;
  chart.plane.area.append(el("div", { class: "ef-stops" }, ...stops));
  root.append(chart.element);

  const paintStops = onChange((face, _ready) => {
    const sum = new RunningSum(set);
    for (const [i, k] of ks.entries()) {
      const canvas = pictures[i].levels(sum.moveTo(face.weights, k));
      canvas.classList.toggle("ef-stale", sum.k < k);
    }
  });
  const plot = onChange((name, isLog, face) => {
    const curves = { ...CURVES[name](set, face, options.errors), isLog };
    root.parentElement.classList.toggle("ef-of-one-face", name === "face");
    root.dataset.caption = curves.name;
    chart.plot(curves, ks);
  });
  return ({ face, k }) => {
    paintStops(face, ks.filter((stop) => stop <= set.codes.length).length);
    plot(chosen.curve, chosen.isLog, chosen.curve === "face" ? face : null);
    chart.mark(k);
  };
}

/** Returns round values of k, about evenly spaced along the axis, from 0 to the rank. */
function stopsUpTo(rank) {
  const rounded = (k) => {
    const step = k < 8 ? 1 : k < 30 ? 2 : k < 60 ? 5 : 10 ** Math.floor(Math.log10(k / 1.5));
    return step * Math.round(k / step);
  };
  const inner = Array.from({ length: STOPS - 1 }, (_, i) => kAt((i * placeOf(rank)) / (STOPS - 1)));
  return [...new Set([...inner.map(rounded), rank])];
}
