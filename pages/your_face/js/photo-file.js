// Holds a visitor's photo for `photo.js`, for as long as the page shows it.

import { redraw, view } from "../../browser/js/view.js";

/** @type {Part} */
export default function ({ options: { jpeg, ...facts }, signal }) {
  const image = new Image();
  image.onload = () => {
    if (signal.aborted) return;
    view.photo = { ...facts, image };
    redraw();
  };
  image.src = `data:image/jpeg;base64,${jpeg}`;
  signal.addEventListener("abort", () => {
    if (view.photo?.image === image) view.photo = null;
  });
}
