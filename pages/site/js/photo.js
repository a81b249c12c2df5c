// The visitor's photo. It is kept here in the page, and goes nowhere.

import { loadSet } from "../../browser/js/face-set.js";

/** `file` is what `your_face/js/photo.js` draws; `byHand` a placement that the visitor chose. */
export const photo = { file: null, byHand: null };

export function keep(file, byHand = null) {
  Object.assign(photo, { file, byHand });
  dispatchEvent(new Event("ef-photo"));
}

export function placementOf({ faces, width, height }, byHand) {
  return byHand ?? faces[0] ?? [width / 2, height / 2, 0.6 * Math.min(width, height), 0];
}

/** The photo as a start for Mix, or null. */
export async function asStart(address, options) {
  const { file, byHand } = photo;
  if (!file) return null;
  const { weighed } = await import("../../browser/js/local-photo.js");
  const set = await loadSet(address);
  const { token, weights, tone } = await weighed(file, byHand ?? file.faces[0], set, options);
  return { token, weights, tone };
}
