// Draws a bar for each label and eigenface: the share of the weight's variance that the label
// explains.

import { el, percent, svg } from "./dom.js";

/**
 * Draws the `rows` of `view/label_shares.py`. `onChoose` is told the number of a weight that was
 * pressed. Return the element, and `mark`, which takes a sign for each of some weights' numbers.
 */
export function labelShares(rows, onChoose) {
  const numbers = rows[0].shares.map((_, i) => i + 1);
  const charts = rows.map((row) => chartOf(row, onChoose));
  const element = el("div", { class: "ef-label-shares" }, ...charts.map((chart) => chart.element));
  element.style.setProperty("--rows", rows.length);
  element.style.setProperty("--bars", numbers.length);
  function mark(signs) {
    for (const { bars } of charts) {
      for (const [i, bar] of bars.entries()) {
        bar.ariaPressed = String(numbers[i] in signs);
        bar.lastChild.textContent = `${numbers[i]}${signs[numbers[i]] ?? ""}`;
      }
    }
  }
  mark({});
  return { element, mark };
}

function chartOf({ title, shares, chance }, onChoose) {
  const bars = shares.map((share, i) => {
    const words = `${title} explains ${percent(share, 0)} of weight ${i + 1}`;
    const drawing = svg(
      "svg",
      { viewBox: "0 0 10 100", preserveAspectRatio: "none", "aria-hidden": true },
      svg("rect", { x: 1.2, y: 100 * (1 - share), width: 7.6, height: 100 * share }),
    );
    const line = el("i", { style: `bottom: ${100 * chance}%` });
    const attributes = { type: "button", title: words, "aria-label": words, tabindex: i ? -1 : 0 };
    const onclick = () => onChoose(i + 1);
    return el("button", { ...attributes, onclick }, el("span", {}, drawing, line), el("small"));
  });
  // The row is one stop of the Tab key, and the arrow keys move within it.
  const onkeydown = (event) => {
    const next = bars[bars.indexOf(event.target) + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  const scale = el("div", { "aria-hidden": true }, el("small", {}, "100 %"), el("small", {}, "0"));
  const byChance = chance < 0.001 ? "under 0.1 %" : percent(chance, chance < 0.095 ? 1 : 0);
  const key = el("small", {}, el("i"), `chance: ${byChance}`);
  const element = el(
    "div",
    { class: "ef-label-row", role: "group", "aria-label": title },
    el("p", {}, el("b", {}, title), key),
    scale,
    el("div", { class: "ef-label-bars", onkeydown }, ...bars),
  );
  return { element, bars };
}
