// Draws curves against k, on the slider's scale, with a marker that a drag on the chart moves.

import { anySize, el, number, setText } from "./dom.js";
import { chartInWords } from "./in-words.js";
import { kAt, placeOf } from "./k-axis.js";
import { Plane, roundValues } from "./plane.js";
import { setK } from "./view.js";

const LOOKS = ["main", "other dashed"];
const ROUND_KS = [0, 10, 100, 20, 30, 50, 1000, 200, 500, 5, 15, 25, 2, 1, 3, 4, 6, 8]; // by merit
const TICK_ROOM = 34; // pixels
const ZERO = 1e-12; // of the largest value: at the rank, an error is zero up to rounding
const MOST_DOTTED = 30; // values of a scree plot, beyond which their dots would merge
const FLAG_SHARES = [0.42, 0.3]; // of the chart's width and height

/**
 * @typedef {object} Curves
 * @property {string} name of the chart
 * @property {string} title of the upright axis
 * @property {{name: string, values: number[]}[]} series by k, with null where there is none
 * @property {string} [unit] that follows a value
 * @property {boolean} [isLog]
 * @property {boolean} [isDotted] whether the first values get a dot each
 * @property {{k: number, text: string}[]} [milestones] to point out on the first curve
 * @property {string} [pastTheEnd] what is said of a k that the curves do not reach
 */

export class KChart {
  #rank;
  #curves = /** @type {Curves} */ (null);
  #heightOf = (value) => value;
  #k = 0;
  #guides = [];
  #rule = el("i", { class: "ef-k-rule" });
  #dots = LOOKS.map((look) => el("i", { class: `ef-k-dot ef-${look.split(" ")[0]}` }));
  #flag = el("div", { class: "ef-flag" });

  constructor(set, signal) {
    this.#rank = set.rank;
    const scale = placeOf(set.rank) < set.rank ? " (logarithmic after 30)" : "";
    const titles = [set.say(`k, the number of eigenfaces${scale}`), ""];
    this.plane = new Plane({ x: [0, placeOf(set.rank)], y: [0, 1], label: "", titles });
    this.element = this.plane.element;
    this.element.classList.add("ef-k-chart");
    this.plane.area.append(this.#rule, ...this.#dots, this.#flag);
    const choose = ([place]) => setK(kAt(place));
    this.plane.onTap(choose);
    this.plane.onDrag((_, to) => choose(to));
    const observer = new ResizeObserver(() => this.#draw());
    observer.observe(this.plane.area);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Replace the curves. Each of the `guides` is a k that gets a line down to the first curve. */
  plot(curves, guides = []) {
    this.#curves = curves;
    this.#guides = guides;
    const values = curves.series.flatMap((each) => each.values).filter(Number.isFinite);
    const { heightOf, top, ticks } = (curves.isLog ? logScale : evenScale)(values);
    this.#heightOf = heightOf;
    Object.assign(this.plane, { y: [0, top], yTicks: ticks });
    this.element.style.setProperty(
      "--digits",
      String(Math.max(...ticks.map(([, t]) => `${t}`.length))),
    );
    this.plane.retitleUp(curves.title);
    const lines = curves.series.map(({ name, values: ys }) => ({ name, ys, isLine: true }));
    this.plane.describe(chartInWords(lines, ["k", curves.title]), curves.name);
    const row = (_, i) =>
      el("span", {}, el("i", { class: `ef-${LOOKS[i].split(" ")[0]}` }), el("span"));
    this.#flag.replaceChildren(el("b"), ...curves.series.map(row));
    this.#draw();
    this.mark(this.#k);
  }

  /** Moves the marker. This is quick, for it draws no curve again. */
  mark(wanted) {
    this.#k = wanted;
    const { series, unit = "", pastTheEnd = "" } = this.#curves;
    const k = Math.min(wanted, ...series.map(({ values }) => values.length - 1));
    const [title, ...rows] = this.#flag.children;
    setText(title, `k = ${number(k)}${k < wanted ? pastTheEnd : ""}`);
    this.plane.place(this.#rule, [placeOf(k), this.plane.y[1]]);
    for (const [i, dot] of this.#dots.entries()) {
      const point = series[i] && this.#pointAt(series[i].values, k);
      dot.hidden = !point;
      if (point) this.plane.place(dot, point);
    }
    for (const [i, { name, values }] of series.entries()) {
      const value = Number.isFinite(values[k]) ? `${written(values[k])}${unit}` : "…";
      setText(rows[i].lastChild, `${name}: ${value}`);
    }
  }

  #pointAt(values, k) {
    const height = Number.isFinite(values[k]) ? this.#heightOf(values[k]) : null;
    return height === null ? null : [placeOf(k), height];
  }

  #draw() {
    if (!this.#curves) return;
    const { plane } = this;
    const { series, isDotted, milestones = [] } = this.#curves;
    const lines = series.map(({ values }) =>
      values.map((_, k) => this.#pointAt(values, k)).filter(Boolean),
    );
    const onFirst = (k) => this.#pointAt(series[0].values, k);
    const guided = this.#guides.map(onFirst).filter(Boolean);
    const milestone = ({ k, text }, i) => {
      const end = [placeOf(k), (0.7 - 0.13 * i) * onFirst(k)[1]];
      const side = end[0] > 0.35 * plane.x[1] ? "to-the-left" : "to-the-right";
      return [
        plane.path([onFirst(k), end], "thin"),
        plane.dots([onFirst(k)]),
        plane.text(end, text, `milestone ${side}`),
      ];
    };
    plane.xTicks = ticksWithin(this.#rank, plane.area.clientWidth);
    plane.draw(
      plane.strokes(
        guided.map((point) => [point, [point[0], plane.y[1]]]),
        "guide-line",
      ),
      lines.map((points, i) => points.length && plane.path(points, LOOKS[i])),
      plane.dots(isDotted ? lines[0].slice(0, MOST_DOTTED) : guided, "main"),
      milestones.map(milestone),
    );
    this.#flag.dataset.corner = freeCorner(lines.flat(), plane.x[1], plane.y[1]);
  }
}

const written = (value) => (value >= 1 && value < 99.95 ? value.toPrecision(3) : anySize(value));

/** Returns a linear scale, which gives a value's height or null, its top, and its ticks. */
function evenScale(values) {
  const top = 1.06 * Math.max(...values) || 1;
  const write = top > 1 && top < 1e8 ? number : anySize; // one way for all ticks
  const ticks = roundValues(0, top, 6).map((tick) => [tick, write(tick)]);
  return { heightOf: (value) => value, top, ticks };
}

function logScale(values) {
  const high = Math.max(...values);
  const shown = values.filter((value) => value > ZERO * high);
  if (!shown.length) return evenScale(values);
  const bottom = Math.log10(Math.min(...shown)) - 0.1;
  const heightOf = (value) => (value > ZERO * high ? Math.log10(value) - bottom : null);
  const top = heightOf(high) + 0.1;
  const digits = top > 3 ? [1] : top > 0.9 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 6, 8];
  const every = Math.ceil(top / 8);
  const powers = Array.from({ length: top / every + 3 }, (_, i) => Math.floor(bottom) + i * every);
  const ticks = powers.flatMap((power) => digits.map((digit) => digit * 10 ** power));
  const inside = ticks.filter((tick) => heightOf(tick) > 0 && heightOf(tick) < top);
  return { heightOf, top, ticks: inside.map((tick) => [heightOf(tick), anySize(tick)]) };
}

/** Returns as many round values of k as can be read in this many pixels. */
function ticksWithin(rank, width) {
  const room = (TICK_ROOM * placeOf(rank)) / width;
  const ks = [rank];
  for (const k of ROUND_KS) {
    const isClear = ks.every((other) => Math.abs(placeOf(k) - placeOf(other)) > 1.25 * room);
    if (k < rank && isClear && (k % 5 === 0 || rank < 15)) ks.push(k);
  }
  return ks.map((k) => [placeOf(k), number(k)]);
}

/** Returns the corner of the chart that holds the fewest points of the curves. */
function freeCorner(points, right, top) {
  const [wide, high] = FLAG_SHARES;
  const corners = {
    "top right": ([x, y]) => x > (1 - wide) * right && y > (1 - high) * top,
    "bottom right": ([x, y]) => x > (1 - wide) * right && y < high * top,
    "bottom left": ([x, y]) => x < wide * right && y < high * top,
  };
  const crowding = (name) => points.filter(corners[name]).length;
  return Object.keys(corners).reduce((a, b) => (crowding(b) < crowding(a) ? b : a));
}
