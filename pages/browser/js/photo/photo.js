// Holds a photo from outside the set in the browser.

import { el } from "../dom.js";

/**
 * Places in it are placements, [x, y, width, angle]: see `finder/placement.js`.
 * @typedef {object} Photo
 * @property {string} token random, so that it says nothing of the picture
 * @property {HTMLCanvasElement} image
 * @property {number} width
 * @property {number} height
 * @property {number[][]} faces as they were found, largest first
 * @property {number[] | null} byHand where the visitor has put the face instead
 * @property {{key: string, levels: number[]}} [lastCut] see `cutting.js`
 * @property {string} [about] only for a sample, which is not the visitor's own
 */

/** Draws an image at another size, over white, as a viewer shows what is transparent. */
export function drawn(image, width, height) {
  // Interpolation takes in every pixel only down to half the size, so go down by halves.
  // `imageSmoothingQuality` would do the same, but some versions of Firefox lack it.
  const [stepWidth, stepHeight] = [Math.ceil(image.width / 2), Math.ceil(image.height / 2)];
  if (width < stepWidth || height < stepHeight) {
    const step = drawn(image, Math.max(width, stepWidth), Math.max(height, stepHeight));
    return drawn(step, width, height);
  }
  const canvas = el("canvas", { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return canvas;
}

export function drawnWithin(image, longestSide) {
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  return drawn(image, Math.ceil(scale * image.width), Math.ceil(scale * image.height));
}

export function pixelsOf(canvas) {
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
}

/**
 * Rebuilds a photo from its facts and a JPEG, which may be smaller than the photo was.
 * @returns {Promise<Photo>}
 */
export async function unpacked({ jpeg, ...facts }) {
  const image = await loaded(`data:image/jpeg;base64,${jpeg}`);
  return /** @type {Photo} */ ({ ...facts, image: drawn(image, facts.width, facts.height) });
}

/** Loads an image far enough to know its size. The browser decodes it only when it is drawn. */
export function loaded(address) {
  return new Promise((resolve, reject) => {
    const image = el("img", { onload: () => resolve(image), onerror: reject, src: address });
  });
}

export function base64Of(canvas, type, quality) {
  return canvas.toDataURL(type, quality).split(",")[1];
}

/** Returns the face that the visitor has chosen, or else the largest, or else null. */
export function faceOf({ byHand, faces }) {
  return byHand ?? faces[0] ?? null;
}

export function sameFace([x, y, width], [otherX, otherY]) {
  return Math.hypot(x - otherX, y - otherY) < 0.6 * width;
}

/** Returns the face that follows the one at this placement, and after the last, the first. */
export function nextFace({ faces }, placement) {
  return faces[(faces.findIndex((face) => sameFace(face, placement)) + 1) % faces.length];
}
