// Lets the visitor choose the error chart's curve and scale, and says what to notice in it.

import { checkbox, menu, sharedState } from "../../browser/js/controls.js";
import { el, setText } from "../../browser/js/dom.js";
import { keepInLink } from "../../browser/js/view.js";

const USUAL = "left-out";
let lastLink = "";

/**
 * Returns the choices, which outlive the view. A link counts once.
 * @param {{ linked: Record<string, string> }} options
 */
export function curveChoices({ linked }) {
  const chosen = sharedState("error-curve", { curve: USUAL, isLog: false });
  const link = linked.curve + linked.log;
  if (link && link !== lastLink)
    Object.assign(chosen, { curve: linked.curve || USUAL, isLog: linked.log === "1" });
  lastLink = link;
  return chosen;
}

/** @type {Part<{ curves: { name: string, title: string, note: string }[], linked: Record<string, string> }>} */
export default function ({ root, options, signal }) {
  const chosen = curveChoices(options);
  const inLink = () => ({
    curve: chosen.curve === USUAL ? null : chosen.curve,
    log: chosen.isLog ? 1 : null,
  });
  keepInLink(inLink, signal);
  const curve = menu("Show", (name) => chosen.change({ curve: name }));
  curve.fill(options.curves.map(({ name, title }) => [name, title]));
  const log = checkbox("Log scale", (isLog) => chosen.change({ isLog }));
  const note = el("p");
  const hint = el("p", { class: "ef-hint" }, "Drag on the chart to choose k.");
  root.append(el("div", { class: "ef-controls" }, curve, log), note, hint);
  return () => {
    curve.show(chosen.curve);
    log.show(chosen.isLog);
    setText(note, options.curves.find(({ name }) => name === chosen.curve).note);
  };
}
