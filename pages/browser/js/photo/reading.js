// Reads a file as a photo, and finds its faces.

import { button, el } from "../dom.js";
import { sharedFinder } from "../finder/remote.js";
import { Picture } from "../paint.js";
import { deepGreyOf } from "./deep-png.js";
import { drawnWithin, loaded, pixelsOf } from "./photo.js";
import { post } from "./posting.js";

const MB = 2 ** 20;
const KINDS = "image/*,.heic,.heif,.tif,.tiff,.pgm,.ppm";
const READ_BY_ALL = /^image\/(jpeg|png|webp|gif|bmp)$/;
const DAMAGED =
  "This browser cannot read it. It is damaged, or in another format than its name says.";
const UNREADABLE = "This browser cannot read this format.";
const OTHER_FORMATS = "All read JPEG, PNG, WebP, GIF and BMP. Only Safari reads HEIC and TIFF.";
const CONVERT = "Send it to the app, to be converted";

/** Makes a button that asks for photos. Its input stays in the document, or iOS may ignore it. */
export function fileButton(label, onFiles, { multiple = false, look = "", isCamera = false } = {}) {
  const source = isCamera ? { accept: "image/*", capture: "user" } : { accept: KINDS };
  const input = el("input", { type: "file", ...source, hidden: "" });
  input.multiple = multiple;
  input.onchange = () => {
    const files = [...input.files];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) onFiles(files);
  };
  const opener = button(label, () => input.click(), { class: `ef-button ${look}` });
  return el("span", { class: "ef-file-button" }, opener, input);
}

/** Makes an element in which `readFile` reports its progress and its problems. */
export function statusList() {
  return el("div", { class: "ef-statuses", role: "status" });
}

/**
 * Hands the photo to `use`, which may refuse it with an Error whose message is for the visitor.
 * If the file's line is taken out of `statuses` meanwhile, the photo is no longer wanted.
 * With `isEager`, it comes as soon as a face is found, and again if that was one of a group.
 * @param {File} file
 * @param {Reading} options
 */
export async function readFile(file, options, statuses, use, { isEager = false } = {}) {
  const line = statuses.appendChild(el("p"));
  const refuse = (reason, ...more) => {
    line.className = "ef-refusal";
    line.replaceChildren(`${file.name}: ${reason}`, ...more);
  };

  async function useFacesIn(image) {
    let early = null;
    const photo = await photoOf(image, options, (soon) => {
      if (!isEager || !line.parentNode) return;
      early = soon;
      line.hidden = true;
      use(early);
    });
    const isNews = photo.faces.length !== early?.faces.length;
    if (line.parentNode && isNews) await use({ ...photo, byHand: early?.byHand ?? null });
    line.remove();
  }

  const cause = READ_BY_ALL.test(file.type) ? DAMAGED : UNREADABLE;
  async function attempt(progress, getPicture) {
    line.className = "";
    line.textContent = progress;
    try {
      const image = await decoded(await getPicture(), options.limits);
      if (image) {
        await useFacesIn(image);
      } else if (options.converter) {
        const convert = () => attempt("Converting…", () => post(options.converter, file));
        refuse(cause, button(CONVERT, convert));
      } else {
        refuse(`${cause} ${OTHER_FORMATS}`);
      }
    } catch (error) {
      refuse(error.message);
    }
  }
  await attempt("Looking for a face…", () => file);
}

/**
 * Finds the faces of an image, and returns it as a photo. `onEarly` may get the photo sooner, with
 * its upright faces only.
 * @param {HTMLCanvasElement} image
 * @param {Reading} options
 * @returns {Promise<import("./photo.js").Photo>}
 */
export async function photoOf(image, { finder }, onEarly = (_photo) => {}) {
  const { width, height } = image;
  const withFaces = (faces) => {
    return { token: String(Math.random()), image, width, height, faces, byHand: null };
  };
  const ask = await sharedFinder(finder);
  return withFaces(await ask("find", [pixelsOf(image)], (faces) => onEarly(withFaces(faces))));
}

/** Throws an Error for the visitor unless a face was found. */
export function needFace({ faces }) {
  if (!faces.length)
    throw new Error("No face was found. Try a photo in which the person looks at the camera.");
}

/**
 * Decodes a file upright onto a canvas, or returns null if the browser cannot read it. The limits
 * are those of `load_photo`.
 */
async function decoded(file, { bytes, pixels, longestSide }) {
  if (!file.size) throw new Error("The file is empty. Save or copy the photo again.");
  if (file.size > bytes) {
    const sizes = `${Math.ceil(file.size / MB)} MB, and the limit is ${bytes / MB} MB`;
    throw new Error(`The file is ${sizes}. Save a smaller copy.`);
  }
  const address = URL.createObjectURL(file);
  const header = await loaded(address).catch(() => null);
  URL.revokeObjectURL(address);
  if (!header) return null;
  if (header.width * header.height > pixels) {
    const size = [header.width, header.height].map((side) => side.toLocaleString("en"));
    const limit = `The limit is ${pixels / 1e6} megapixels: save a smaller copy.`;
    throw new Error(`The photo is ${size.join(" x ")} pixels. ${limit}`);
  }
  const deep = await deepGreyOf(file).catch(() => null);
  if (deep) return drawnWithin(new Picture(deep, "").levels(deep.levels), longestSide);
  const bitmap = await createImageBitmap(file).catch(() => null);
  const image = bitmap && drawnWithin(bitmap, longestSide);
  bitmap?.close();
  return image;
}
