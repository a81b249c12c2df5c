// Puts a rebuilt face back into its photo: turned and zoomed to its place, and blended in.

import { el } from "../dom.js";
import { blankPicture } from "../paint.js";
import { EDGE, headAndShoulders, outlineOf, shareRebuilt } from "./portrait-shape.js";

export const PORTRAIT = { width: 560, height: 700 };

/** Returns the matrix that takes a face of width 1, at the origin, to this placement. */
export function toPlace([x, y, width, angle]) {
  return new DOMMatrix().translate(x, y).rotate(angle).scale(width);
}

/** Draws the photo's head and shoulders on a canvas, and returns where the face lies on that. */
export function drawPortrait(canvas, photo, placement) {
  const place = headAndShoulders(photo, placement, canvas);
  drawWithFaceAt(canvas, photo, placement, place);
  return place;
}

export function drawWithFaceAt(canvas, photo, placement, place) {
  const context = canvas.getContext("2d");
  context.reset();
  context.fillStyle = "#808080";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.setTransform(toPlace(place).multiply(toPlace(placement).inverse()));
  context.drawImage(photo.image, 0, 0, photo.width, photo.height);
}

export class RebuiltPortrait {
  #frame;
  #mask;
  #patch;

  /** Makes a portrait. `frame` is the set's, and says where a crop has its face. */
  constructor(frame, label) {
    const { width, height } = frame;
    this.#frame = frame;
    this.canvas = blankPicture(PORTRAIT.width, PORTRAIT.height, label);
    this.#patch = el("canvas", { width, height });
    this.#mask = el("canvas", { width, height });
    const mask = new ImageData(width, height);
    for (const [p, share] of shareRebuilt(frame).entries()) mask.data[4 * p + 3] = 255 * share;
    this.#mask.getContext("2d").putImageData(mask, 0, 0);
  }

  /** Paints the canvas `original`, and over it the canvas `crop`, with its face at `place`. */
  paint(original, crop, place, { isOutlined = false } = {}) {
    const { canvas } = this;
    if (canvas.width !== original.width || canvas.height !== original.height)
      Object.assign(canvas, { width: original.width, height: original.height });
    const context = canvas.getContext("2d");
    context.resetTransform();
    context.drawImage(original, 0, 0);
    context.setTransform(toPlace(place).multiply(toPlace(this.#frame.face).inverse()));
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.#feathered(crop), 0, 0);
    if (isOutlined) this.#outline(context);
    return canvas;
  }

  #feathered(crop) {
    const context = this.#patch.getContext("2d");
    context.globalCompositeOperation = "copy";
    context.drawImage(crop, 0, 0);
    context.globalCompositeOperation = "destination-in";
    context.drawImage(this.#mask, 0, 0);
    return this.#patch;
  }

  /** Draws the line where the blend begins, in yellow on black, which shows on any skin. */
  #outline(context) {
    context.beginPath();
    for (const [x, y] of outlineOf(this.#frame, EDGE)) context.lineTo(x, y);
    context.closePath();
    context.resetTransform();
    Object.assign(context, { strokeStyle: "#0009", lineWidth: 5 });
    context.stroke();
    Object.assign(context, { strokeStyle: "#ffd84d", lineWidth: 2.5 });
    context.stroke();
  }
}
