// Cuts apart pictures that come side by side in one JPEG. `labs/yourself.py` makes them.

import { el } from "../../browser/js/dom.js";
import { loaded } from "../../browser/js/photo/photo.js";

/** Gives a function from a picture's place and its name to a canvas. */
export async function openStrip({ jpeg, width, height }) {
  const image = await loaded(`data:image/jpeg;base64,${jpeg}`);
  const look = width < 40 ? "ef-picture ef-blocky" : "ef-picture";
  return (place, name) => {
    const canvas = el("canvas", { width, height, class: look, role: "img", "aria-label": name });
    canvas.getContext("2d").drawImage(image, -place * width, 0);
    return canvas;
  };
}
