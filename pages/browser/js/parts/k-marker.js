// On a chart against k: a marker that follows the slider.

import { cover, overlay } from "../chart-overlay.js";
import { el, number } from "../dom.js";
import { geometry } from "../internals.js";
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
    if (!axes) return;
    cover(area, axes);
    const x = axes.x(view.k);
    const marks = chart.plot.data
      .map(({ name, x0, y }) => ({ name, value: y[view.k - x0] }))
      .filter(({ value }) => typeof value === "number");
    const label = el(
      "div",
      { class: "ef-flag" },
      el("b", {}, `k = ${view.k}`),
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
