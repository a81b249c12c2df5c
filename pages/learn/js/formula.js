// Shows a formula whose numbers change. Each line of its template is "label | formula", in which
// {name} is a value, *x* is italic, and ^2, _1 or _(k+1) is raised or lowered.

import { el, fixed } from "../../browser/js/dom.js";

const MARKS = /(\{\w+\}|\*[^*]+\*|[_^](?:\([^)]+\)|\w))/;

/** Appends a formula to `root`, and returns `show(values)`. A list of rows makes a matrix. */
export function formula(root, template) {
  const slots = [];
  const piece = (text, i) => {
    if (i % 2 === 0) return text;
    if (text[0] === "*") return el("i", {}, text.slice(1, -1));
    if (text[0] !== "{") {
      const inner = text.slice(1).replace(/^\(|\)$/g, "");
      return el(text[0] === "^" ? "sup" : "sub", {}, ...pieces(inner));
    }
    slots.push(el("span", { "data-slot": text.slice(1, -1) }));
    return slots.at(-1);
  };
  const pieces = (text) => text.split(MARKS).map(piece);
  const lines = template.trim().split("\n");
  const cells = lines.flatMap((line) => {
    const [label, text] = line.split(" | ");
    return [el("small", {}, ...pieces(label)), el("div", {}, ...pieces(text))];
  });
  root.append(el("div", { class: "ef-formula" }, ...cells));
  return (values) => {
    for (const slot of slots) slot.replaceChildren(shown(values[slot.dataset.slot]));
  };
}

function shown(value) {
  if (!Array.isArray(value)) return value ?? "";
  const cells = value.flat().map((entry) => el("span", {}, entry));
  return el("span", { class: "ef-matrix", style: `--columns: ${value[0].length}` }, ...cells);
}

/** Writes a number as a factor in a product, in brackets if it is negative. */
export const factor = (value, digits) => fixed(value, digits).replace(/^−.*/, "($&)");
export const row = (values, digits) => [values.map((value) => fixed(value, digits))];
export const column = (values, digits) => values.map((value) => [fixed(value, digits)]);
export const matrix = (rows, digits) => rows.flatMap((values) => row(values, digits));
