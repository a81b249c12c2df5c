// Redraws a piece of the page as plain SVG, which any program can open. Controls are left out.

import { el, svg } from "./dom.js";
import { CHART_TOOLS } from "./internals.js";

const LEFT_OUT = `input, select, label, details, video, h3 + .ef-hint, .ef-track, .ef-aside,
  .ef-button:not(.ef-heading), .ef-save, .ef-sharing, ${CHART_TOOLS}`;
const PAINT = "fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray opacity";
const COPIED = `${PAINT} stroke-linecap stroke-linejoin font-size font-weight display`.split(" ");
const SIDES = ["Top", "Right", "Bottom", "Left"];

/**
 * Traces an element, in the window's coordinates. Pictures are not part of the shapes, because
 * Safari before 18 may draw an SVG without them. Shapes that lie on a picture have the class
 * `over`.
 * @returns {{ shapes: SVGElement, pictures: TracedPicture[], box: DOMRect }}
 *
 * @typedef {object} TracedPicture
 * @property {HTMLCanvasElement} image a copy, as it is on screen at this moment
 * @property {DOMRect} box
 * @property {DOMRect[]} clips
 * @property {number} opacity
 * @property {boolean} isSmooth
 */
export function traced(root) {
  const boxes = [];
  const pictures = [];
  const shapes = trace(root, { boxes, pictures, clips: [], opacity: 1 });
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, low] = ["right", "bottom"].map((side) => Math.max(...boxes.map((b) => b[side])));
  return { shapes, pictures, box: new DOMRect(left, top, right - left, low - top) };
}

function trace(element, { boxes, pictures, clips, opacity: outerOpacity }) {
  const look = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  if (element.matches(LEFT_OUT) || look.display === "none" || Number(look.opacity) === 0) return "";
  const opacity = outerOpacity * Number(look.opacity);
  const group = svg("g", look.opacity === "1" ? {} : { opacity: look.opacity });
  const layer = (shapes) => {
    const isOver = pictures.some((picture) => overlap(picture.box, box));
    return svg("g", { class: isOver ? "over" : "under" }, ...shapes);
  };
  const own = [...background(look, box), ...borders(look, box)];
  if (element.matches("svg")) own.push(drawing(element, box));
  if (own.length) group.append(layer(own));
  const isPicture = element.matches("img, canvas") && box.width > 0 && box.height > 0;
  if (isPicture) pictures.push({ ...picture(element, look, box), clips, opacity });
  if (own.length || isPicture) boxes.push(box);
  if (element.matches("svg")) return group;

  const isClipped = look.overflowX !== "visible" && box.width > 0;
  // An inner SVG clips what it holds.
  const inner = isClipped ? group.appendChild(svg("svg", windowOn(box))) : group;
  const inside = isClipped ? [] : boxes;
  const within = { boxes: inside, pictures, clips: isClipped ? [...clips, box] : clips, opacity };
  for (const node of element.childNodes) {
    if (node instanceof Element) inner.append(trace(node, within));
    else if (node instanceof Text) inner.append(layer(lines(node, look, inside)));
  }
  if (isClipped && inside.length) boxes.push(box);
  return group;
}

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const place = ({ x, y, width, height }) => ({ x, y, width, height });
const windowOn = (box) => ({ ...place(box), viewBox: Object.values(place(box)).join(" ") });
const rounding = ({ borderTopLeftRadius: radius }, { width }) =>
  parseFloat(radius) * (radius.endsWith("%") ? width / 100 : 1);

/** Gives a computed colour in the one notation that every program reads. */
function paint(property, colour) {
  const [r, g, b, alpha = 1] = colour.match(/[\d.]+(e-\d+)?/g).map(Number);
  const full = colour.startsWith("color(") ? 255 : 1; // a mixed colour runs from 0 to 1
  const levels = [r, g, b].map((value) => Math.round(full * value));
  return { [property]: `rgb(${levels})`, [`${property}-opacity`]: alpha };
}

function background(look, box) {
  if (look.backgroundImage.includes("to right")) {
    const colours = look.backgroundImage.match(/rgb\(.*?\)/g);
    const id = `bar${box.x}-${box.y}`;
    const stop = (colour, i) =>
      svg("stop", { offset: i / (colours.length - 1), "stop-color": colour });
    const gradient = svg("linearGradient", { id }, ...colours.map(stop));
    return [gradient, svg("rect", { ...place(box), fill: `url(#${id})`, stroke: "#bbb" })];
  }
  if (look.backgroundColor === "rgba(0, 0, 0, 0)") return [];
  const fill = paint("fill", look.backgroundColor);
  return [svg("rect", { ...place(box), rx: rounding(look, box), ...fill })];
}

function borders(look, box) {
  const drawn = SIDES.filter((side) => parseFloat(look[`border${side}Width`]));
  const pen = (side) => ({
    fill: "none",
    "stroke-width": look[`border${side}Width`],
    ...paint("stroke", look[`border${side}Color`]),
  });
  if (drawn.length === 4)
    return [svg("rect", { ...place(box), rx: rounding(look, box), ...pen("Top") })];
  const { left, top, right, bottom } = box;
  const corners = [`${left},${top}`, `${right},${top}`, `${right},${bottom}`, `${left},${bottom}`];
  const ends = (i) => `M${corners[i]}L${corners[(i + 1) % 4]}`;
  return drawn.map((side) => svg("path", { d: ends(SIDES.indexOf(side)), ...pen(side) }));
}

function picture(element, look, box) {
  const width = element.naturalWidth ?? element.width;
  const height = element.naturalHeight ?? element.height;
  const image = el("canvas", { width, height });
  const context = image.getContext("2d");
  if (look.scale.startsWith("-1")) context.setTransform(-1, 0, 0, 1, width, 0); // in the mirror
  context.drawImage(element, 0, 0);

  const isSmooth = look.imageRendering !== "pixelated";
  if (look.objectFit !== "contain") return { image, box, isSmooth };
  const scale = Math.min(box.width / width, box.height / height);
  const left = box.x + (box.width - scale * width) / 2;
  const top = box.y + (box.height - scale * height) / 2;
  return { image, box: new DOMRect(left, top, scale * width, scale * height), isSmooth };
}

/** Copies an SVG drawing so that it needs no style sheet. */
function drawing(original, box) {
  const copy = original.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  for (const [i, shape] of original.querySelectorAll("*").entries()) {
    const look = getComputedStyle(shape);
    const twin = copies[i];
    twin.removeAttribute("style");
    for (const name of COPIED) twin.setAttribute(name, look.getPropertyValue(name));
    // With a <base>, Plotly names its clipping paths by their whole address.
    const clip = twin.getAttribute("clip-path")?.match(/#[\w-]+/);
    if (clip) twin.setAttribute("clip-path", `url(${clip})`);
    if (shape.matches("text") && !shape.childElementCount)
      for (const pair of Object.entries(fitted(shape.getComputedTextLength())))
        twin.setAttribute(...pair);
    if (look.vectorEffect === "non-scaling-stroke" && original.hasAttribute("viewBox")) {
      // The points are stretched instead of the drawing, so that lines thicken with the figure.
      const { width, height } = original.viewBox.baseVal;
      const moved = (_, x, y) => [(x * box.width) / width, (y * box.height) / height].join();
      twin.setAttribute("d", shape.getAttribute("d").replace(/(-?[\d.]+),(-?[\d.]+)/g, moved));
      copy.removeAttribute("viewBox");
    }
  }
  copy.removeAttribute("style");
  for (const pair of Object.entries(place(box))) copy.setAttribute(...pair);
  return copy;
}

/** Returns attributes that make text fill the same room in another font, as the file has none. */
const fitted = (length) => ({ textLength: length, lengthAdjust: "spacingAndGlyphs" });

function lines(node, look, boxes) {
  const found = [];
  const isUpright = look.writingMode.startsWith("vertical");
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    const range = found.at(-1)?.cloneRange();
    range?.setEnd(node, index + word.length);
    if (range?.getClientRects().length === 1) found.pop();
    else range?.setStart(node, index);
    found.push(range ?? rangeOf(node, index, word.length));
  }
  return found.map((range) => {
    const box = range.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (box.width) boxes.push(box);
    const attributes = {
      transform: `translate(${x} ${y}) rotate(${isUpright ? -90 : 0})`,
      y: 0.34 * parseFloat(look.fontSize),
      "text-anchor": "middle",
      "font-size": look.fontSize,
      "font-weight": look.fontWeight,
      "font-style": look.fontStyle,
      ...fitted(isUpright ? box.height : box.width),
      ...paint("fill", look.webkitTextFillColor),
    };
    return svg("text", attributes, range.toString());
  });
}

function rangeOf(node, start, length) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, start + length);
  return range;
}
