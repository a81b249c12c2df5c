// Upload and Forget, for a photo that stays on this device.

import { button, el } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { read } from "../../browser/js/local-photo.js";
import { keep, photo } from "./photo.js";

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

  async function take(file, placement) {
    status.textContent = "Looking for a face…";
    try {
      keep(await read(file, finder), placement);
      status.textContent = "";
    } catch (error) {
      status.textContent = error.message;
    }
  }
  input.onchange = () => input.files[0] && take(input.files[0]).then(() => (input.value = ""));
  const frozen = (/** @type {any} */ { detail }) =>
    take(new File([bytes(detail.jpeg)], "The frame"), detail.placement);
  addEventListener("ef-frozen", frozen, { signal });
  const show = () => (forget.disabled = !photo.file);
  addEventListener("ef-photo", show, { signal });
  show();
}
