// Puts the face on show into a chart that the server drew without knowing it.

import { overlay } from "../../browser/js/chart-overlay.js";
import { restyle } from "../../browser/js/internals.js";
import { onChange, view } from "../../browser/js/view.js";

/** Each gives the values of the trace, whose `meta.own` names it. */
const VALUES = {
  errors: ({ errors }) => ({ y: errors }),
  weights: ({ weights, depth }, { up }) =>
    up <= depth ? { x: [weights[0]], y: [weights[up - 1]] } : { x: [], y: [] },
};

/** @type {Part} */
export default function (part) {
  const chart = overlay(part, draw, {});

  function draw() {
    const place = chart.plot?.data?.findIndex(({ meta }) => meta?.own) ?? -1;
    if (place < 0 || view.set !== part.set || !view.face || !view.photo) return;
    const trace = chart.plot.data[place];
    const values = VALUES[trace.meta.own](view.face, trace.meta);
    const name = view.photo.about ? "The sample" : "Your face";
    // This is also called after every drawing of the chart, its own included.
    const isShown = ([key, value]) => String(trace[key]) === String(value);
    const wanted = { ...values, name };
    if (!Object.entries(wanted).every(isShown)) restyle(chart.plot, place, wanted);
  }
  const showFace = onChange(draw);
  return ({ face }) => showFace(face);
}
