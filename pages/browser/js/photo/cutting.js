// From a photo to a face in a set's frame, and to the crops that a visitor may choose to send.

import { cut, warp } from "../finder/placement.js";
import { hasColour, levelsOf, Picture } from "../paint.js";
import { NO_TONE, project } from "../project.js";
import { base64Of, drawn, drawnWithin, faceOf, pixelsOf } from "./photo.js";

// Upright, and with room for the loosest frame among the sets: Yale's whole photos.
const SENT = { width: 256, height: 256, face: [128, 128, 104, 0] };
const SENT_QUALITY = 0.95;

/** As `tone.cut`, or without a placement, as `tone.unaligned`. */
export function cutOf({ image }, placement, frame) {
  if (placement) return cut(pixelsOf(image), placement, frame);
  const squeezed = pixelsOf(drawn(image, frame.width, frame.height));
  const inColour = levelsOf(squeezed, true);
  const tone = { gain: [1, 1, 1], offset: [0, 0, 0] };
  const colour = frame.byChannel && hasColour(inColour) ? { own: inColour, tone } : null;
  return { own: levelsOf(squeezed, frame.tint.length > 0), tone: NO_TONE, colour };
}

/** The photo's face with all of its weights, once the whole basis has arrived. */
export async function weighed(photo, set, frame) {
  await set.complete();
  const face = project(set, cutOf(photo, faceOf(photo), frame), set.rank, () => false);
  return { ...face, token: photo.token };
}

/**
 * Return what `crops.py` receives: the face with a margin, or without a placement, the whole photo.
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
