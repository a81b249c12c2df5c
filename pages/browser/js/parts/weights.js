// Draws the chosen face's weights as signed bars, spaced like the slider.

import { el, number, section, svg } from "../dom.js";
import { kAt, placeOf, shareOf, ticks } from "../k-axis.js";
import { onChange, setK } from "../view.js";

/** @type {Part} */
export default function ({ root, set }) {
  const [above, below] = ["ef-positive", "ef-negative"].map((look) => svg("path", { class: look }));
  const shape = { viewBox: `0 -1 ${placeOf(set.rank)} 2`, preserveAspectRatio: "none" };
  const chart = svg("svg", { ...shape, role: "img" }, above, below);

  const veil = el("div", { class: "ef-veil" });
  const reading = el("span", { class: "ef-reading" });
  const [top, bottom] = [el("span"), el("span")];
  const plot = el("div", { class: "ef-bars" }, chart, veil, reading);
  const marks = ticks(set.rank).map((k) => {
    const number = Math.max(k, 1);
    return el("span", { style: `left: ${100 * shareOf(number - 0.5, set.rank)}%` }, number);
  });
  root.append(
    ...section(
      "The weights",
      set.say("Each bar is a weight: it says how much of one eigenface is in this face. ") +
        "Bars after k are faded. Click a bar to set k.",
    ),
    el(
      "div",
      { class: "ef-bar-chart" },
      el("div", { class: "ef-scale" }, top, el("span", {}, "0"), bottom),
      plot,
      el("div", { class: "ef-ticks", "aria-hidden": true }, ...marks),
    ),
  );

  let weights = [];
  const pointedAt = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    const k = Math.ceil(kAt(((event.clientX - left) / width) * placeOf(set.rank)));
    return Math.max(1, Math.min(k, set.rank));
  };
  plot.onclick = (event) => setK(pointedAt(event));
  plot.onpointerleave = () => (reading.textContent = "");
  plot.onpointermove = (event) => {
    const k = pointedAt(event);
    const value = k > weights.length ? "has not been loaded" : `= ${number(weights[k - 1])}`;
    reading.textContent = `weight ${k} ${value}`;
  };

  const showFace = onChange((face) => {
    weights = face.weights.slice(0, face.depth);
    // At least the set's usual range, so that most faces share one scale.
    const limit = Math.max(2 * set.spreads[0], ...weights.map(Math.abs));
    const bars = (sign) =>
      weights.map((weight, i) => (sign * weight > 0 ? bar(i, weight / limit) : "")).join("");
    above.setAttribute("d", bars(1));
    below.setAttribute("d", bars(-1));
    top.textContent = `+${number(limit)}`;
    bottom.textContent = number(-limit);
    chart.ariaLabel = `The weights: ${weights.slice(0, 5).map(number).join("; ")}…`;
  });
  return ({ face, k }) => {
    showFace(face);
    veil.style.left = `${100 * shareOf(k, set.rank)}%`;
  };
}

function bar(i, height) {
  const left = placeOf(i);
  const right = placeOf(i + 1);
  const gap = 0.1 * (right - left);
  return `M${left + gap} 0V${-height}H${right - gap}V0Z`;
}
