// Photos that are read, aligned and projected in the browser, and go nowhere.

import { el } from "./dom.js";
import { project } from "./project.js";

const [LONGEST_SIDE, MOST_MEGABYTES] = [2048, 50];
const UNREADABLE =
  "this browser cannot read it, or it is damaged. All read JPEG, PNG, WebP, GIF and BMP. Only " +
  "Safari reads HEIC and TIFF.";

let finder = null;

async function ask(address, ...job) {
  finder ??= import("./finder/remote.js").then(({ startFinder }) =>
    startFinder(address, new AbortController().signal),
  );
  return (await finder)(...job);
}

/** At a given size, and over white, as a viewer shows what is transparent. */
function pixelsOf(image, width, height) {
  const context = el("canvas", { width, height }).getContext("2d");
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return { canvas: context.canvas, pixels: context.getImageData(0, 0, width, height) };
}

/** The photo and the faces in it. The message of an error is for the visitor. */
export async function read(file, address) {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name}: the limit is ${MOST_MEGABYTES} MB. Save a smaller copy.`);
  const source = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name}: ${UNREADABLE}`);
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(source.width, source.height));
  const [width, height] = [source.width, source.height].map((side) => Math.ceil(side * scale));
  const { canvas: image, pixels } = pixelsOf(source, width, height);
  source.close();
  const faces = await ask(address, "find", pixels);
  return { token: String(Math.random()), image, width, height, faces };
}

/** As `Photo.in_frame`: the face at a placement, or without one, the whole photo squeezed. */
export async function cutOf({ image, width, height }, placement, { finder, frame }) {
  if (placement) return ask(finder, "cut", pixelsOf(image, width, height).pixels, placement, frame);
  const whole = [frame.width / 2, frame.height / 2, frame.width, 0];
  const { pixels } = pixelsOf(image, frame.width, frame.height);
  const { own, tone } = await ask(finder, "cut", pixels, whole, { ...frame, face: whole });
  return { own, tone: { gain: tone.gain.map(() => 1), offset: tone.gain.map(() => 0) } };
}

/** The photo's face for Mix. That takes all of its weights. */
export async function weighed(file, placement, set, options) {
  while (set.codes.length < set.rank) {
    set.want(true);
    await new Promise((wake) => setTimeout(wake, 100));
  }
  const cut = await cutOf(file, placement, options);
  return {
    token: file.token,
    pixels: cut.own,
    weights: project(set, cut, set.rank, () => false).weights,
    tone: cut.tone,
  };
}
