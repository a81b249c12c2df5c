// Makes small controls, and the state that they change.

import { button, el } from "./dom.js";
import { redraw } from "./view.js";

/** Returns values that outlive a part, so that an experiment is still as the visitor left it. */
export function state(start) {
  const values = structuredClone(start);
  values.change = (changes) => {
    Object.assign(values, changes);
    redraw();
  };
  values.resetButton = () => button("Reset", () => values.change(structuredClone(start)));
  return values;
}

/** Returns values as `state` does, but the same ones for every part that asks by this name. */
export function sharedState(name, start) {
  if (!states.has(name)) states.set(name, state(start));
  return states.get(name);
}
const states = new Map();

export function toolbar(...controls) {
  return el("div", { class: "ef-controls" }, ...controls);
}

export function checkbox(label, onChange) {
  const input = el("input", { type: "checkbox", onchange: () => onChange(input.checked) });
  const element = el("label", {}, input, label);
  return Object.assign(element, { show: (checked) => (input.checked = checked) });
}

/** Makes a drop-down list with its label. `fill` takes the options, each as [value, text]. */
export function menu(label, onChange) {
  const list = el("select", { class: "ef-field", onchange: () => onChange(list.value) });
  list.ariaLabel = label;
  return Object.assign(el("label", {}, el("span", {}, label), list), {
    fill: (options) => list.replaceChildren(...options.map(([it, text]) => new Option(text, it))),
    show: (value) => {
      if (list.value !== String(value)) list.value = value;
    },
  });
}

export function field(label, attributes, onInput) {
  const input = el("input", {
    class: "ef-field",
    ...attributes,
    oninput: () => onInput(input.value),
  });
  const show = (value) => {
    if (input.value !== String(value)) input.value = value;
  };
  return Object.assign(el("label", {}, el("small", {}, label), input), { show });
}

export function range(label, limits, onInput) {
  const oninput = () => onInput(input.valueAsNumber);
  const input = el("input", { type: "range", ...limits, "aria-label": label, oninput });
  const text = el("b");
  const element = el("div", { class: "ef-range" }, text, el("div", { class: "ef-track" }, input));
  const show = (value, words) => {
    input.value = value;
    text.textContent = input.ariaValueText = words;
  };
  return Object.assign(element, { show });
}

/** Names for the colours of a drawing: each item is [look, text]. */
export function legend(...items) {
  const entry = ([look, text]) => el("span", {}, el("i", { class: `ef-${look}` }), text);
  return el("p", { class: "ef-legend" }, ...items.map(entry));
}
