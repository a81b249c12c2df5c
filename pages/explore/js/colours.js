// Chooses the marker of each point of the map for one way of colouring, and draws the key.

import { el, number } from "../../browser/js/dom.js";
import { GREY } from "../../browser/js/map/painting.js";

// Okabe and Ito's colours come first. All show on white and on black, and neighbours differ in shape.
const COLOURS = [
  ...["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"],
  ...["#c9b800", "#b2186b", "#8a5a2b", "#6fcf45", "#5f6b7a", "#19c9c0"],
];
const SHAPES = ["●", "■", "▲", "◆", "▼"];
const CATEGORIES = COLOURS.map((colour, i) => ({ colour, shape: SHAPES[i % SHAPES.length] }));
// Not blue and red, which are for signed pictures.
const SCALE = ["#01665e", "#2f948c", "#7fc1b8", "#c4c4c4", "#dcb66e", "#c5872d", "#a35a00"];
const AMOUNTS = SCALE.map((colour) => ({ colour, shape: "●" }));
const NO_VALUE = { colour: "#8c8c8c", shape: "▼" };

/** Tells whether each value can have a colour. Otherwise the points are grey. */
export function isInColour(colouring) {
  return Boolean(colouring?.amounts) || colouring?.groups.length <= CATEGORIES.length;
}

export function markersOf(colouring, count) {
  if (!isInColour(colouring)) return Array(count).fill(GREY);
  if (!colouring.amounts) return colouring.groupOf.map((group) => CATEGORIES[group]);
  const [low, high] = endsOf(colouring.amounts);
  const step = (amount) => Math.round(((AMOUNTS.length - 1) * (amount - low)) / (high - low || 1));
  return colouring.amounts.map((amount) => (amount === null ? NO_VALUE : AMOUNTS[step(amount)]));
}

/** Returns the ends of a colour scale. A scale with both signs has zero in its middle. */
function endsOf(amounts) {
  const known = amounts.filter((amount) => amount !== null);
  const [low, high] = known.length ? [Math.min(...known), Math.max(...known)] : [0, 1];
  const reach = Math.max(-low, high);
  return low < 0 && high > 0 ? [-reach, reach] : [low, high];
}

/** Returns the elements of the key. Pressing a category calls `onPick` with its number. */
export function keyOf(colouring, onPick) {
  if (!isInColour(colouring)) return [];
  const glyph = ({ colour, shape }) =>
    el("i", { style: `color: ${colour}`, "aria-hidden": true }, shape);
  if (!colouring.amounts) {
    return colouring.groups.map((name, group) =>
      el(
        "button",
        { type: "button", onclick: () => onPick(group) },
        glyph(CATEGORIES[group]),
        name.replace(`${colouring.title} `, ""), // the key's title says "Digit" already
      ),
    );
  }
  const [low, high] = endsOf(colouring.amounts).map(number);
  const [left, right] = colouring.groups ? [low, high] : ["left brighter", "right brighter"];
  const bar = el("i", { style: `background: linear-gradient(to right, ${SCALE})` });
  const blanks = colouring.amounts.includes(null)
    ? [el("span", {}, glyph(NO_VALUE), "(no value)")]
    : [];
  return [el("span", { class: "ef-colour-bar" }, left, bar, right), ...blanks];
}
