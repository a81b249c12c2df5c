// Draws a visitor's photo: whole, with its faces marked, or close up under the guide.

import { sameFace } from "../../browser/js/photo/photo.js";
import { toPlace } from "../../browser/js/photo/portrait.js";

export const GUIDE_SHARE = 0.62; // of the canvas's width, close up

// In face widths from the centre, where the aligned mean face has them.
const EYES = { x: 0.24, y: -0.18 };
const MOUTH = { x: 0.18, y: 0.3 };

/** Returns the way from a point of the canvas, in CSS pixels, to the photo. */
export function drawWhole(canvas, photo, placement, oval) {
  const context = clear(canvas);
  const scale = Math.min(canvas.width / photo.width, canvas.height / photo.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.scale(scale, scale);
  context.translate(-photo.width / 2, -photo.height / 2);
  context.drawImage(photo.image, 0, 0, photo.width, photo.height);

  const base = context.getTransform();
  const others = placement ? photo.faces.filter((face) => !sameFace(face, placement)) : [];
  for (const face of placement ? [...others, placement] : []) {
    context.setTransform(base.multiply(toPlace(face)));
    context.beginPath();
    context.ellipse(0, 0, ...oval, 0, 0, 2 * Math.PI);
    stroke(context, face === placement ? [] : [5, 4]);
  }
  return (x, y) =>
    base.inverse().transformPoint({ x: x * devicePixelRatio, y: y * devicePixelRatio });
}

export function drawCloseUp(canvas, photo, placement, oval) {
  const context = clear(canvas);
  const guide = toPlace([canvas.width / 2, canvas.height / 2, GUIDE_SHARE * canvas.width, 0]);
  context.setTransform(guide.multiply(toPlace(placement).inverse()));
  context.drawImage(photo.image, 0, 0, photo.width, photo.height);

  context.setTransform(guide);
  context.beginPath();
  context.ellipse(0, 0, ...oval, 0, 0, 2 * Math.PI);
  for (const x of [-EYES.x, EYES.x]) {
    context.moveTo(x + 0.1, EYES.y);
    context.ellipse(x, EYES.y, 0.1, 0.055, 0, 0, 2 * Math.PI);
  }
  context.moveTo(-MOUTH.x, MOUTH.y);
  context.lineTo(MOUTH.x, MOUTH.y);
  stroke(context, []);
}

function clear(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  return context;
}

/** Strokes the path in yellow on black, which shows on any grey. */
function stroke(context, dashes) {
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.setLineDash(dashes);
  for (const [colour, width] of [
    ["#0009", 4],
    ["#ffd84d", 2],
  ]) {
    [context.strokeStyle, context.lineWidth] = [colour, width];
    context.stroke();
  }
}
