// Makes a drawing area with axes, for points in the plane, curves, or handles on top of a picture.
// Shapes are SVG. Text and handles are HTML, so that they keep their size on any screen.

import { announce, el, number, setText, svg } from "./dom.js";
import { nameIn, withWords } from "./in-words.js";

const SIDE = 1000; // of the SVG's own square, which is stretched to fit
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Plane {
  // Round values, unless these are given. A tick is a value, or [value, text].
  xTicks = null;
  yTicks = null;
  mostTicks = 6; // upward
  #svg = svg("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none" });
  #labels = el("div", { class: "ef-labels", "aria-hidden": true });

  /**
   * Makes a plane in which `x` runs from left to right and `y` from bottom to top. Without an
   * `aspect` their scales are equal. `titles` adds axes with ticks, and `picture` is a canvas to
   * draw on top of.
   */
  constructor({ x, y, label, aspect = null, titles = null, picture = null }) {
    this.#svg.setAttribute("role", "img");
    this.#svg.setAttribute("aria-label", label);
    this.area = el("div", { class: "ef-ground" }, picture ?? "", this.#svg, this.#labels);
    this.element = el("div", { class: "ef-plane" }, this.area);
    this.element.style.setProperty("--shape", aspect ?? Math.abs((x[1] - x[0]) / (y[1] - y[0])));
    this.x = x;
    this.y = y;
    this.ruled = Boolean(titles);
    if (!titles) return;
    this.element.classList.add("ef-ruled");
    this.element.append(...titles.map((title) => el("small", {}, title)));
  }

  retitleAcross(title) {
    setText(this.element.querySelector(":scope > small"), title);
  }

  retitleUp(title) {
    setText(this.element.querySelector(":scope > small + small"), title);
  }

  /** Replaces what is drawn. Each shape comes from one of the methods below. */
  draw(...shapes) {
    const all = [this.ruled && this.#grid(), shapes].flat(Infinity).filter(Boolean);
    this.#svg.replaceChildren(...all.filter((shape) => shape instanceof SVGElement));
    this.#labels.replaceChildren(...all.filter((shape) => shape instanceof HTMLElement));
  }

  path(points, look) {
    return this.#shape(`M${points.map((point) => this.#spot(point)).join("L")}`, look);
  }

  /** Draws many separate strokes, each between a pair of points. */
  strokes(pairs, look) {
    return this.#shape(pairs.map(([a, b]) => `M${this.#spot(a)}L${this.#spot(b)}`).join(""), look);
  }

  dots(points, look = "") {
    return this.#shape(points.map((point) => `M${this.#spot(point)}h0`).join(""), `dots ${look}`);
  }

  /** Draws a line through a point, from edge to edge. */
  line(through, direction, look) {
    const far = Math.abs(this.x[1] - this.x[0]) + Math.abs(this.y[1] - this.y[0]);
    const ends = [-far, far].map((t) => [0, 1].map((i) => through[i] + t * direction[i]));
    return this.path(ends, look);
  }

  arrow(from, to, look) {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const size = (this.x[1] - this.x[0]) / 36;
    const barb = (by) => [to[0] - size * Math.cos(angle + by), to[1] - size * Math.sin(angle + by)];
    return [this.path([from, to], look), this.path([barb(-0.45), to, barb(0.45)], look)];
  }

  text(point, text, look = "") {
    const label = el("span", { class: classes(look) }, text);
    this.place(label, point);
    return label;
  }

  /** Adds a chart's numbers to its name, for screen readers. */
  describe(words, name = nameIn(this.#svg.getAttribute("aria-label"))) {
    this.#svg.setAttribute("aria-label", withWords(name, words));
  }

  /**
   * Makes a button that follows mouse, finger and arrow keys, and tells `move` where it is taken.
   * `say` puts its place into words.
   */
  handle({ label, look = "", text = "", step, move, say = (point) => this.inWords(point) }) {
    const attributes = { type: "button", class: `ef-handle ${classes(look)}`, "aria-label": label };
    const handle = el("button", attributes, el("span", {}, text));
    handle.say = say;
    let grip = null; // from the pointer to the handle's centre
    handle.onpointerdown = (event) => {
      handle.setPointerCapture(event.pointerId);
      grip = this.pointAt(event).map((value, i) => handle.point[i] - value);
    };
    handle.onpointermove = (event) => {
      if (grip) move(this.#inside(this.pointAt(event).map((value, i) => value + grip[i])));
    };
    handle.onpointerup = handle.onpointercancel = () => (grip = null);
    handle.onkeydown = (event) => {
      const keys = ARROWS[event.key];
      if (!keys || event.altKey || event.metaKey) return;
      event.preventDefault();
      const up = Math.sign(this.y[1] - this.y[0]);
      const [x, y] = handle.point;
      move(this.#inside([x + step * keys[0], y + step * up * keys[1]]), keys[1] - keys[0]);
      announce(handle.getAttribute("aria-description"));
    };
    return this.area.appendChild(handle);
  }

  /** Calls `act(point)` for a click or tap that is not on a handle. */
  onTap(act) {
    this.area.classList.add("ef-tappable");
    this.#svg.onclick = (event) => act(this.#inside(this.pointAt(event)));
  }

  /** Calls `act(from, to)` while a drag that did not start on a handle goes on. */
  onDrag(act) {
    const at = (event) => this.#inside(this.pointAt(event));
    let from = null;
    this.#svg.onpointerdown = (event) => {
      this.#svg.setPointerCapture(event.pointerId);
      from = at(event);
    };
    this.#svg.onpointermove = (event) => from && act(from, at(event));
    this.#svg.onpointerup = this.#svg.onpointercancel = () => (from = null);
  }

  place(element, point) {
    const [left, top] = this.#shares(point);
    element.point = point;
    if (element.say) element.setAttribute("aria-description", element.say(point));
    Object.assign(element.style, { left: `${100 * left}%`, top: `${100 * top}%` });
  }

  inWords([x, y]) {
    return `${number(x)} across, ${number(y)} up`;
  }

  pointAt({ clientX, clientY }) {
    const box = this.area.getBoundingClientRect();
    const between = ([from, to], share) => from + (to - from) * share;
    return [
      between(this.x, (clientX - box.left) / box.width),
      between(this.y, (box.bottom - clientY) / box.height),
    ];
  }

  #inside(point) {
    const clamp = (ends, i) => Math.max(Math.min(...ends), Math.min(point[i], Math.max(...ends)));
    return [this.x, this.y].map(clamp);
  }

  #shares([x, y]) {
    return [(x - this.x[0]) / (this.x[1] - this.x[0]), (this.y[1] - y) / (this.y[1] - this.y[0])];
  }

  #spot(point) {
    return this.#shares(point).map((share) => (SIDE * share).toFixed(1));
  }

  #shape(d, look) {
    return svg("path", { d, class: classes(look) });
  }

  #grid() {
    const [[left, right], [bottom, top]] = [this.x, this.y];
    const withText = (tick) => (Array.isArray(tick) ? tick : [tick, number(tick)]);
    const xs = (this.xTicks ?? roundValues(left, right, 7)).map(withText);
    const ys = (this.yTicks ?? roundValues(bottom, top, this.mostTicks)).map(withText);
    const upright = ([x]) => [
      [x, bottom],
      [x, top],
    ];
    const level = ([y]) => [
      [left, y],
      [right, y],
    ];
    return [
      this.strokes([...xs.map(upright), ...ys.map(level)], "grid"),
      this.strokes([upright([0]), level([0])], "zero"),
      xs.map(([x, text]) => this.text([x, bottom], text, "x-tick")),
      ys.map(([y, text]) => this.text([left, y], text, "y-tick")),
    ];
  }
}

/** This is a plane whose units are the pixels of a canvas, with y pointing down. */
export class PicturePlane extends Plane {
  constructor(picture, label) {
    super({ x: [0, picture.width], y: [picture.height, 0], picture, label });
  }

  inWords(point) {
    const [column, row] = this.pixelAt(point);
    return `column ${column}, row ${row}`;
  }

  pixelAt([x, y]) {
    return [Math.min(Math.floor(x), this.x[1] - 1), Math.min(Math.floor(y), this.y[0] - 1)];
  }

  placeOnPixel(handle, [x, y]) {
    this.place(handle, [x + 0.5, y + 0.5]);
  }
}

export function roundValues(from, to, most) {
  const power = 10 ** Math.floor(Math.log10((to - from) / most));
  const step = power * [1, 2, 5, 10].find((factor) => (to - from) / (factor * power) <= most);
  const first = Math.ceil(from / step - 1e-9);
  const length = Math.floor(to / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => (first + i) * step + 0);
}

function classes(look) {
  return look.replace(/[\w-]+/g, "ef-$&");
}
