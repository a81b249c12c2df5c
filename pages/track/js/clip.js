// Holds a clip, its tracks, and the frame on show. `payloads.py` writes the files.

import { el } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { download } from "../../browser/js/network.js";

/**
 * @typedef {object} ClipOptions from `track_view.py`
 * @property {string} frames the address of the clip
 * @property {string} tracks the address of the trackers' results
 * @property {number} frame the one that the link asks for
 * @property {boolean} simulated
 */

let latest = null; // the clip alone, so that other settings do not fetch it again
const loaded = new WeakMap();

export function clipAt(address) {
  if (latest?.address !== address)
    latest = { address, clip: download(address, "json").then(decode) };
  return latest.clip;
}

/**
 * Returns the one clip that all the parts with these options share.
 * @param {ClipOptions} options
 */
export function trackedClip(options) {
  if (!loaded.has(options)) loaded.set(options, load(options));
  return loaded.get(options);
}

async function decode({ jpegs, ...clip }) {
  // As images and not bitmaps: the browser then keeps only what it has room for decoded.
  const images = jpegs.map((jpeg) => el("img", { src: `data:image/jpeg;base64,${jpeg}` }));
  await Promise.all(images.map((image) => new Promise((done) => (image.onload = done))));
  return { ...clip, images };
}

/** @param {ClipOptions} options */
async function load(options) {
  const [whole, tracks] = await Promise.all([
    clipAt(options.frames),
    download(options.tracks, "json"),
  ]);
  // Frames are counted from the one at which tracking starts.
  const [images, seconds] = [whole.images, whole.seconds].map((all) => all.slice(tracks.start));
  if (whole.tracked?.images.length !== images.length) {
    const frame = whole.tracked ? 0 : Math.min(options.frame, images.length - 1);
    whole.tracked = { ...whole, images, seconds, frame };
  }
  const clip = whole.tracked;
  const patches = bytes(tracks.patches);
  const size = tracks.side ** 2;
  return {
    ...tracks,
    clip,
    /** Returns the tracked patch for layer 0, and its reconstruction for layer 1. */
    patch: (layer) => patches.subarray((2 * clip.frame + layer) * size).subarray(0, size),
    basis: () => tracks.bases[Object.keys(tracks.bases).findLast((from) => from <= clip.frame)],
  };
}
