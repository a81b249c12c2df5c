// Draws one map of face space: its axes with a face at each end, the points, and the marks on top.

import { announce, button, el, percent, unbroken } from "../dom.js";
import { chartInWords } from "../in-words.js";
import { Plane, roundValues } from "../plane.js";
import { onChange } from "../view.js";
import { axisEnds } from "./axis-ends.js";
import { MOST_ZOOM, rangesOf, windowRound, zoomWithin } from "./cloud.js";
import { CloudCanvas } from "./cloud-canvas.js";
import { listenTo, ZOOM_STEP } from "./pointing.js";

const KEYS = "Arrow keys move the pointer, Enter chooses, and plus and minus zoom.";
const TICK_ROOM = 62; // pixels
const SAVED_SCALE = 3; // canvas pixels for each of the screen's

/**
 * @typedef {object} Shown
 * @property {import("./cloud.js").Cloud} cloud
 * @property {string} name
 * @property {import("./painting.js").Marker[]} markers for each point
 * @property {boolean} hasThumbnails
 * @property {import("./cloud.js").Zoom} zoom
 * @property {{place: number[], point: number | null} | null} pointer
 * @property {number[] | null} lit the numbers of the points that stand out
 * @property {number[] | null} ring the place of the chosen face, which may be outside the cloud
 */

export class MapPanel {
  #set;
  #shown = /** @type {Shown} */ (null);
  #whole = null;
  #cloudCanvas;
  #ends;
  #ring = el("i", { class: "ef-ring" });
  #cross = el("i", { class: "ef-cross" });
  #zoomOut;

  /** Makes a panel. `onMove` gets a new { pointer } or { zoom }, and `onChoose` a face's index. */
  constructor(set, signal, onMove, onChoose = (_face) => {}) {
    this.#set = set;
    this.#cloudCanvas = new CloudCanvas(set);
    this.#ends = axisEnds(set);
    this.plane = new Plane({ x: [0, 1], y: [0, 1], label: "", titles: ["", ""] });
    const { area, element } = this.plane;
    this.element = element;
    element.classList.add("ef-map-panel");
    element.append(...this.#ends.figures);
    Object.assign(area, { tabIndex: 0, role: "application", ariaLabel: `The map. ${KEYS}` });

    const actions = this.#actions(onMove, onChoose);
    const zoomBy = (factor) => () =>
      actions.zoom(factor, [area.clientWidth / 2, area.clientHeight / 2]);
    const zoomIn = button("+", zoomBy(ZOOM_STEP), { "aria-label": "Zoom in" });
    this.#zoomOut = button("−", zoomBy(1 / ZOOM_STEP), { "aria-label": "Zoom out" });
    const marks = el("div", { class: "ef-map-marks" }, this.#ring, this.#cross);
    area.append(this.#cloudCanvas.canvas, marks);
    this.zoomButtons = el("span", { class: "ef-zoom-buttons" }, this.#zoomOut, zoomIn);
    listenTo(area, actions);

    const observer = new ResizeObserver(() => this.#layOut());
    observer.observe(area);
    signal.addEventListener("abort", () => observer.disconnect());
    const sharpen = (event) => this.#layOut(event.detail ? SAVED_SCALE : devicePixelRatio);
    document.addEventListener("eigenfaces-saving", sharpen, { signal });
  }

  /** @param {Shown} shown */
  show(shown) {
    this.#shown = shown;
    const { cloud, ring, pointer, lit } = shown;
    const isInCloud = !ring || cloud.places.includes(ring);
    this.#frame(cloud, shown.name, isInCloud ? null : ring);
    this.#paintEnds(cloud, Math.max(...cloud.axes) <= this.#set.codes.length);
    this.#layOutIfChanged(this.#whole, shown.zoom, shown.markers, shown.hasThumbnails);
    this.#cloudCanvas.light(lit, pointer?.point);
    this.#placeMarks();
  }

  /**
   * Moves the marks by a transform, because a change of `left` would lay out the whole page again.
   */
  #placeMarks() {
    const { ring, pointer } = this.#shown;
    for (const [mark, place] of [
      [this.#ring, ring],
      [this.#cross, pointer?.place],
    ]) {
      mark.hidden = !place;
      if (place)
        mark.style.transform = `translate(${this.#cloudCanvas.spotOf(place).join("px,")}px)`;
    }
  }

  #frame = onChange((cloud, name, outsider) => {
    const { plane } = this;
    this.#whole = windowRound(outsider ? [...cloud.places, outsider] : cloud.places);
    this.element.style.setProperty("--shape", this.#whole.sides[0] / this.#whole.sides[1]);
    const { kept } = this.#set;
    const share = (axis) => percent(kept[axis] - kept[axis - 1], axis > 50 ? 3 : 1);
    const titles = cloud.axes.map(
      (axis) => `Weight ${axis} (${unbroken(`${share(axis)} of variance`)})`,
    );
    plane.retitleAcross(titles[0]);
    plane.retitleUp(titles[1]);
    const [xs, ys] = [0, 1].map((axis) => cloud.places.map((place) => place[axis]));
    plane.describe(chartInWords([{ xs, ys }], titles), name);
  });

  #paintEnds = onChange((cloud) => this.#ends.paint(cloud.axes));
  #layOutIfChanged = onChange(() => this.#layOut());

  #layOut(scale = devicePixelRatio) {
    if (!this.#shown) return;
    const { plane } = this;
    const { zoom } = this.#shown;
    const ranges = rangesOf(this.#whole, zoom && zoomWithin(this.#whole, zoom.factor, zoom.centre));
    const chartSize = [plane.area.clientWidth, plane.area.clientHeight];
    [plane.x, plane.y] = ranges;
    // One step on both axes, so that the grid shows that their scales are equal.
    const [first, second] = roundValues(
      0,
      plane.x[1] - plane.x[0],
      Math.max(2, chartSize[0] / TICK_ROOM),
    );
    [plane.xTicks, plane.yTicks] = ranges.map((range) => multiplesIn(range, second - first));
    plane.draw();
    plane.area.classList.toggle("ef-zoomed", Boolean(zoom));
    this.#zoomOut.disabled = !zoom;
    this.#cloudCanvas.layOut({ ...this.#shown, ranges, chartSize, scale });
    this.#placeMarks();
  }

  /** Returns the actions that `pointing.js` needs, in terms of weights. */
  #actions(onMove, onChoose) {
    const { plane } = this;
    const perPixel = () => (plane.x[1] - plane.x[0]) / plane.area.clientWidth;
    const placeOf = ([x, y]) => [
      plane.x[0] + x * perPixel(),
      plane.y[1] - (y * (plane.y[1] - plane.y[0])) / plane.area.clientHeight,
    ];
    const centre = () => [plane.x, plane.y].map(([low, high]) => (low + high) / 2);
    const factor = () => this.#shown.zoom?.factor ?? 1;
    const zoomTo = (times, middle) => onMove({ zoom: zoomWithin(this.#whole, times, middle) });
    const face = () => this.#shown.cloud.faces[this.#shown.pointer?.point];
    return {
      isZoomed: () => Boolean(this.#shown.zoom),
      lastSpot: () =>
        this.#cloudCanvas.spotOf(this.#shown.pointer?.place ?? this.#shown.ring ?? centre()),
      point: (spot) => {
        const pointer = spot && { place: placeOf(spot), point: this.#cloudCanvas.pointAt(spot) };
        onMove({ pointer });
      },
      choose: () => face() !== undefined && onChoose(face()),
      zoom: (by, spot) => {
        const still = placeOf(spot);
        const next = Math.max(1, Math.min(factor() * by, MOST_ZOOM));
        zoomTo(
          next,
          centre().map((at, i) => still[i] + ((at - still[i]) * factor()) / next),
        );
      },
      pan: ([dx, dy]) =>
        zoomTo(factor(), [centre()[0] - dx * perPixel(), centre()[1] + dy * perPixel()]),
      say: () => {
        const [x, y] = this.#shown.pointer.place;
        const name = face() === undefined ? "" : `: ${this.#set.nameOf(face())}`;
        announce(`${plane.inWords([x, y])}${name}`);
      },
    };
  }
}

function multiplesIn([low, high], step) {
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, i) => (first + i) * step + 0);
}
