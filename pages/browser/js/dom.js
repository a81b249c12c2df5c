// Builds elements and writes numbers. Strings always go in as text, never as HTML.

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", class: "ef-button", onclick, ...attributes }, label);
}

export function figure(picture, ...caption) {
  return el("figure", {}, picture, el("figcaption", {}, ...caption));
}

export function section(title, hint) {
  return [el("h3", {}, title), el("p", { class: "ef-hint" }, hint)];
}

/** Makes a button that opens a panel below it. Escape, or a click elsewhere, closes the panel. */
export function dropDown(label, signal, ...content) {
  const summary = el("summary", { class: "ef-button" }, label);
  const panel = el("div", { class: "ef-panel" }, ...content);
  const details = el("details", { class: "ef-drop-down" }, summary, panel);
  details.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    details.open = false;
    summary.focus();
  };
  const closeIfOutside = (event) => (details.open &&= details.contains(event.target));
  document.addEventListener("pointerdown", closeIfOutside, { signal });
  return details;
}

/** Writes a share as a percentage, and never as 100 % if it is less than that. */
export function percent(share, digits = 1) {
  const text = (100 * share).toFixed(digits);
  return share < 1 && Number(text) === 100 ? `>${100 - 10 ** -digits} %` : `${text} %`;
}

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const small = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function number(value) {
  return (Math.abs(value) >= 100 ? whole : small).format(value).replace("-", "−");
}

/** Returns the text with spaces at which no line ends. */
export const unbroken = (text) => text.replaceAll(" ", "\u00a0");

/** Writes a number, with a power of ten if it is very large or very small. */
export function anySize(value) {
  if (!value || (value >= 1e-3 && value < 1e6)) return number(value);
  const [digits, exponent] = value.toExponential(2).split(/e\+?/);
  const raised = [...exponent].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join("");
  return `${Number(digits) === 1 ? "" : `${Number(digits)} × `}10${raised}`;
}

export function fixed(value, digits = 2) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value
    .toLocaleString("en", options)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
}

/** Changes an element's text only if it differs, because every change costs a layout. */
export function setText(element, text) {
  if (element.textContent === text) return;
  const isOneText =
    element.childNodes.length === 1 && element.firstChild.nodeType === Node.TEXT_NODE;
  if (isOneText && text) element.firstChild.data = text;
  else element.textContent = text;
}

export function save(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let spoken = null;

/** Tells a screen reader something that it would not notice by itself. */
export function announce(text) {
  spoken ??= document.body.appendChild(el("p", { class: "unseen", "aria-live": "polite" }));
  spoken.textContent = text;
}
