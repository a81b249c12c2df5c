// Shows a window on a face, and the grey levels inside it.

import { state, toolbar } from "../../browser/js/controls.js";
import { waitVisibly } from "../../browser/js/delays.js";
import { el, fixed } from "../../browser/js/dom.js";
import { inGrey, Picture } from "../../browser/js/paint.js";
import { PicturePlane } from "../../browser/js/plane.js";
import { onChange, redraw, view } from "../../browser/js/view.js";
import { formula } from "./formula.js";

/** @type {Part<{ formula: string, width: number, height: number }>} */
export default function ({ root, set, options }) {
  const { width, height } = options;
  const side = Math.min(7, width, height) - 1 + (Math.min(7, width, height) % 2);
  const half = (side - 1) / 2;
  const within = (value, size) => Math.max(half, Math.min(Math.floor(value), size - 1 - half));
  const spot = ([x, y]) => ({ x: within(x, width), y: within(y, height) });
  const lens = state(spot([0.33 * width, 0.46 * height]));

  const picture = new Picture(options, set.say("The face"));
  const plane = new PicturePlane(picture.canvas, "A window on the picture");
  const move = (point) => lens.change(spot(point));
  const handle = plane.handle({ label: "The window", look: "bare", step: 1, move });
  plane.onTap(move);
  const cells = Array.from({ length: side * side }, () => el("span"));
  const grid = el("div", { class: "ef-levels", style: `--columns: ${side}` }, ...cells);
  root.append(el("div", { class: "ef-beside" }, plane.element, grid), toolbar(lens.resetButton()));
  const show = formula(root, options.formula);

  async function greyLevels(index) {
    const isShrunk = set.width !== width || set.height !== height;
    if (isShrunk) return new Uint8Array(await set.file(`pixels-${index}.bin`, "arrayBuffer"));
    const face = await set.face(index);
    return set.isColour ? inGrey(face.pixels).map(Math.round) : face.pixels;
  }

  let pixels = null;
  const fetchFace = onChange(async (index) => {
    const arrived = await waitVisibly(root, set.nameOf(index), greyLevels(index));
    if (index !== view.index) return;
    pixels = arrived;
    picture.levels(pixels);
    redraw();
  });

  return ({ index }) => {
    fetchFace(index);
    if (!pixels) return;
    const [left, top] = [lens.x - half, lens.y - half];
    cells.forEach((cell, i) => {
      const level = pixels[(top + Math.floor(i / side)) * width + left + (i % side)];
      cell.textContent = level;
      cell.style.background = `rgb(${level} ${level} ${level})`;
      cell.style.color = level < 118 ? "#fff" : "#000";
    });
    const [right, bottom] = [left + side, top + side];
    const frame = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
      [left, top],
    ];
    plane.draw(plane.path(frame, "window"));
    plane.placeOnPixel(handle, [lens.x, lens.y]);
    const j = lens.y * width + lens.x;
    show({
      first: pixels.subarray(0, 3).join(", "),
      last: pixels.at(-1),
      j: fixed(j + 1, 0),
      level: pixels[j],
    });
  };
}
