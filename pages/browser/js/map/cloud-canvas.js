// Manages the canvas of a map: where each point lies on it, which have thumbnails, and which are
// lit.

import { el } from "../dom.js";
import { paintCloud, paintGroup, paintMarkers } from "./painting.js";
import { fromTheEdge, spacedOut, thumbnailSize } from "./spacing.js";

const NEAR = 12; // pixels, within which the pointer is on a point

export class CloudCanvas {
  canvas = el("canvas", { "aria-hidden": true });
  spotOf = (place) => place; // from two weights to pixels
  #set;
  #sources = new Map(); // by face: the arguments of `drawImage`, or null while it is on its way
  #layout = null;
  #lit = null;
  #pointed = null;
  #layers = {}; // canvases that are painted once for a layout, so that pointing stays quick
  #request = null;

  constructor(set) {
    this.#set = set;
  }

  /**
   * Lays out the cloud. `ranges` are the ends of both axes, `chartSize` is in CSS pixels, and
   * `scale` converts those to the canvas's pixels.
   */
  layOut({ cloud, markers, hasThumbnails, ranges, chartSize, scale }) {
    const [[left, right], [bottom, top]] = ranges;
    this.spotOf = ([x, y]) => [
      (chartSize[0] * (x - left)) / (right - left),
      (chartSize[1] * (top - y)) / (top - bottom),
    ];
    const spots = cloud.places.map(this.spotOf);
    const size = thumbnailSize(this.#set, chartSize, spots.length);
    const order = hasThumbnails ? fromTheEdge(spots, chartSize) : [];
    const roomEach = (chartSize[0] * chartSize[1]) / spots.length;
    const radius = Math.max(2.2, Math.min(Math.sqrt(roomEach) / 5.5, 6));
    const sourceOf = (point) => this.#source(cloud.faces[point]);
    const thumbnails = spacedOut(order, spots, size, chartSize);
    this.#layout = { spots, markers, radius, size, sourceOf, thumbnails, order, chartSize, scale };
    this.canvas.width = Math.round(scale * chartSize[0]);
    this.canvas.height = Math.round(scale * chartSize[1]);
    this.canvas.dataset.points = spots.length;
    this.canvas.dataset.thumbnails = thumbnails.length;
    this.#layers = {};
    this.#paint();
  }

  /**
   * Highlights these points, or none if `lit` is null. The point at the pointer keeps its
   * thumbnail.
   */
  light(lit, pointed) {
    const isSame = lit === this.#lit && (pointed === this.#pointed || !this.#layout?.order.length);
    this.#lit = lit;
    this.#pointed = pointed;
    if (!isSame) this.#paint();
  }

  /** Returns the number of the point at this spot, or null. */
  pointAt([x, y]) {
    const { spots, size, thumbnails } = this.#layout;
    const covers = (point) =>
      Math.abs(spots[point][0] - x) <= size[0] / 2 && Math.abs(spots[point][1] - y) <= size[1] / 2;
    // A lit group's thumbnails come first, for they are on top.
    const thumbnail = this.#litThumbnails().find(covers) ?? thumbnails.find(covers);
    if (thumbnail !== undefined) return thumbnail;
    let nearest = null;
    let least = NEAR;
    for (const [point, spot] of spots.entries()) {
      const distance = Math.hypot(spot[0] - x, spot[1] - y);
      if (distance < least) [nearest, least] = [point, distance];
    }
    return nearest;
  }

  #litThumbnails() {
    const { spots, size, order, chartSize } = this.#layout;
    if (!this.#lit || !order.length) return [];
    const first = this.#lit.includes(this.#pointed) ? [this.#pointed] : [];
    return spacedOut([...first, ...this.#lit], spots, size, chartSize);
  }

  #paint() {
    const scene = this.#layout;
    if (!scene || !this.canvas.width || !this.canvas.height) return;
    const context = this.#cleared(this.canvas);
    if (!this.#lit?.length) {
      context.resetTransform();
      const paint = (on) => paintCloud(on, scene, scene.thumbnails);
      context.drawImage(this.#layer("whole", paint), 0, 0);
      return;
    }
    const { spots, size, thumbnails, chartSize } = scene;
    const shown = spacedOut([...this.#litThumbnails(), ...thumbnails], spots, size, chartSize);
    const points = this.#layer("points", (on) => paintMarkers(on, scene, [...spots.keys()], 0.9));
    paintGroup(context, scene, this.#lit, shown, points);
  }

  #layer(name, paint) {
    if (!this.#layers[name]) {
      this.#layers[name] = el("canvas", { width: this.canvas.width, height: this.canvas.height });
      paint(this.#cleared(this.#layers[name]));
    }
    return this.#layers[name];
  }

  #cleared(canvas) {
    const context = canvas.getContext("2d");
    const { scale, chartSize } = this.#layout;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, chartSize[0] + 1, chartSize[1] + 1);
    context.globalAlpha = 1;
    // A few pixels are clearer as squares than as a blur.
    context.imageSmoothingEnabled = this.#set.sheets.height >= 20;
    return context;
  }

  #source(face) {
    if (!this.#sources.has(face)) {
      this.#sources.set(face, null);
      this.#set.thumbnail(face).then((source) => {
        this.#sources.set(face, source);
        cancelAnimationFrame(this.#request);
        this.#request = requestAnimationFrame(() => {
          this.#layers.whole = null;
          this.#paint();
        });
      });
    }
    return this.#sources.get(face);
  }
}
