// The visitor's photo. It is read and kept here in the page, and goes nowhere.

import { el } from "../../browser/js/dom.js";
import { loadSet } from "../../browser/js/face-set.js";

const LONGEST_SIDE = 2048;

/** `file` is what `your_face/js/photo.js` draws; `byHand` a placement that the visitor chose. */
export const photo = { file: null, byHand: null };

let finder = null;

export async function ask(address, ...job) {
  finder ??= import("../../browser/js/finder/remote.js").then(({ startFinder }) =>
    startFinder(address, new AbortController().signal),
  );
  return (await finder)(...job);
}

/** At a given size, and over white, as a viewer shows what is transparent. */
export function pixelsOf(image, width, height) {
  const context = el("canvas", { width, height }).getContext("2d");
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return { canvas: context.canvas, pixels: context.getImageData(0, 0, width, height) };
}

export async function take(blob, address, byHand = null) {
  const source = await createImageBitmap(blob);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(source.width, source.height));
  const [width, height] = [source.width, source.height].map((side) => Math.ceil(side * scale));
  const { canvas: image, pixels } = pixelsOf(source, width, height);
  source.close();
  const faces = await ask(address, "find", pixels);
  keep({ token: String(Math.random()), image, width, height, faces }, byHand);
}

export function keep(file, byHand = null) {
  Object.assign(photo, { file, byHand });
  dispatchEvent(new Event("ef-photo"));
}

export function placementOf({ faces, width, height }, byHand) {
  return byHand ?? faces[0] ?? [width / 2, height / 2, 0.6 * Math.min(width, height), 0];
}

/** As `Photo.in_frame`: the face at a placement, or without one, the whole photo squeezed. */
export async function cutOf({ image, width, height }, placement, { finder, frame }) {
  if (placement) return ask(finder, "cut", pixelsOf(image, width, height).pixels, placement, frame);
  const whole = [frame.width / 2, frame.height / 2, frame.width, 0];
  const { pixels } = pixelsOf(image, frame.width, frame.height);
  const { own, tone } = await ask(finder, "cut", pixels, whole, { ...frame, face: whole });
  return { own, tone: { gain: tone.gain.map(() => 1), offset: tone.gain.map(() => 0) } };
}

/** The photo as a start for Mix, or null. That takes all of its weights. */
export async function asStart(address, options) {
  const { file, byHand } = photo;
  if (!file) return null;
  const [set, { project }] = await Promise.all([
    loadSet(address),
    import("../../browser/js/project.js"),
  ]);
  while (set.codes.length < set.rank) {
    set.want(true);
    await new Promise((wake) => setTimeout(wake, 100));
  }
  const cut = await cutOf(file, byHand ?? file.faces[0], options);
  return {
    token: file.token,
    weights: project(set, cut, set.rank, () => false).weights,
    tone: cut.tone,
  };
}
