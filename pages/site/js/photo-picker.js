// Upload and Forget, for a photo that stays on this device.

import { button, el } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { keep, photo, take } from "./photo.js";

const MOST_MEGABYTES = 50;
const UNREADABLE =
  "this browser cannot read it, or it is damaged. All read JPEG, PNG, WebP, GIF and BMP. Only " +
  "Safari reads HEIC and TIFF, and PGM needs the app.";

/** @type {Part} */
export default function ({ root, options: { finder }, signal }) {
  const input = el("input", { type: "file", accept: "image/*", hidden: "" });
  const status = el("span", { class: "ef-other", role: "status" });
  const forget = button("Forget my photo", () => keep(null));
  root.append(
    button("Upload", () => input.click(), { class: "ef-button ef-primary" }),
    forget,
    input,
    status,
  );

  async function read(file, placement) {
    const isTooLarge = file.size > MOST_MEGABYTES * 2 ** 20;
    status.textContent = isTooLarge
      ? `${file.name}: the limit is ${MOST_MEGABYTES} MB. Save a smaller copy.`
      : "Looking for a face…";
    if (isTooLarge) return;
    try {
      await take(file, finder, placement);
      status.textContent = "";
    } catch {
      status.textContent = `${file.name}: ${UNREADABLE}`;
    }
  }
  input.onchange = () => input.files[0] && read(input.files[0]).then(() => (input.value = ""));
  const frozen = (/** @type {any} */ { detail }) =>
    read(new File([bytes(detail.jpeg)], "The frame"), detail.placement);
  addEventListener("ef-frozen", frozen, { signal });
  const show = () => (forget.disabled = !photo.file);
  addEventListener("ef-photo", show, { signal });
  show();
}
