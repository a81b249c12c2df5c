// Cuts the face out of a photo into a set's frame, and makes the crops that a visitor may choose to
// send.

import { warp } from "../finder/placement.js";
import { cutWarped } from "../finder/tone.js";
import { hasColour, inGrey, levelsOf, Picture } from "../paint.js";
import { NO_TONE, project } from "../project.js";
import { base64Of, drawn, drawnWithin, faceOf, pixelsOf } from "./photo.js";

// Upright, and with room for the loosest frame among the sets: Yale's whole photos.
const SENT = { width: 256, height: 256, face: [128, 128, 104, 0] };
const SENT_QUALITY = 0.95;

/** Cuts out a face as `tone.cut` does, or without a placement, as `tone.unaligned` does. */
export function cutOf(photo, placement, frame) {
  const data = Float32Array.from(levelsInFrame(photo, placement, frame));
  if (placement) return cutWarped({ data, width: frame.width, height: frame.height }, frame);
  const tone = { gain: [1, 1, 1], offset: [0, 0, 0] };
  const colour = frame.byChannel && hasColour(data) ? { own: data, tone } : null;
  return { own: frame.tint.length ? data : inGrey(data), tone: NO_TONE, colour };
}

/**
 * Returns the photo's pixels in a frame, and stores them on the photo. After a reload the photo is
 * a smaller JPEG, which would give other errors.
 */
function levelsInFrame(photo, placement, frame) {
  const key = String([placement, frame.width, frame.height, frame.face]);
  if (photo.lastCut?.key !== key) {
    const levels = placement
      ? warp(pixelsOf(photo.image), placement, frame).data
      : levelsOf(pixelsOf(drawn(photo.image, frame.width, frame.height)), true);
    photo.lastCut = { key, levels: Array.from(levels, (level) => Number(level.toFixed(2))) };
  }
  return photo.lastCut.levels;
}

/** Returns the photo's face with its first `depth` weights, once their eigenfaces have arrived. */
export async function weighed(photo, set, frame, depth) {
  await set.complete(depth);
  const face = project(set, cutOf(photo, faceOf(photo), frame), depth, () => false);
  return { ...face, photo };
}

/**
 * Returns what `crops.py` receives: the face with a margin, or without a placement, the whole photo.
 * Its token differs for each photo, and for each face in it.
 */
export function cropOf({ image, token }, placement) {
  const small = placement
    ? new Picture(SENT, "").levels(warp(pixelsOf(image), placement, SENT).data)
    : drawnWithin(image, SENT.width);
  const picture = base64Of(small, "image/jpeg", SENT_QUALITY);
  const place = placement?.map(Math.round) ?? [];
  return { token: [token.slice(-12), ...place].join(), picture, placement: placement && SENT.face };
}
