// On a chart against k: a marker that follows the slider.

import { cover, overlay } from "../chart-overlay.js";
import { el, number } from "../dom.js";
import { geometry, shownTraces } from "../internals.js";
import { setK, view } from "../view.js";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @type {Part} */
export default function (part) {
  const area = el("div", { class: "ef-area" });
  const chart = overlay(part, draw, {
    plotly_click: ({ points }) => setK(points[0].x),
    plotly_relayouting: () => area.replaceChildren(),
  });
  chart.layer.append(area);

  function draw() {
    const axes = geometry(chart.plot);
    if (!axes || !view.set) return;
    cover(area, axes);
    // A second fit has fewer eigenfaces than the slider.
    const k = Math.min(view.k, ...chart.plot.data.map(({ x0, y }) => x0 + y.length - 1));
    const x = axes.x(k);
    const marks = shownTraces(chart.plot)
      .map(({ name, x0, y }) => ({ name, value: y[k - x0] }))
      .filter(({ value }) => typeof value === "number");
    const label = el(
      "div",
      { class: "ef-flag" },
      el("b", {}, `k = ${k}${k < view.k ? ", all that it has" : ""}`),
      ...marks.map(({ name, value }) => el("span", {}, `${name}: ${amount(value)}`)),
    );
    label.style[x < axes.width / 2 ? "left" : "right"] = `${Math.min(x, axes.width - x) + 12}px`;
    // Away from the curves, which start high or end high.
    const high = marks.some(({ value }) => axes.y(value) < axes.height / 3);
    label.style[high ? "bottom" : "top"] = "0.5rem";
    area.replaceChildren(
      el("div", { class: "ef-rule", style: `translate: ${x}px` }),
      ...marks.map(({ value }) =>
        el("div", { class: "ef-dot", style: `translate: ${x}px ${axes.y(value)}px` }),
      ),
      label,
    );
  }
  return draw;
}

function amount(value) {
  if (value > 0 && value < 99.95) return value.toPrecision(3);
  if (value < 1e6) return number(value);
  const [digits, exponent] = value.toExponential(2).split("e+");
  return `${digits} × 10${[...exponent].map((digit) => SUPERSCRIPTS[digit]).join("")}`;
}
