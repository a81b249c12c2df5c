// Gives `photo-picker` a place to say what has become of a file.

import { statuses } from "./photo-picker.js";

/** @type {Part} */
export default function ({ root, signal }) {
  root.append(statuses);
  signal.addEventListener("abort", () => statuses.querySelector(".ef-refusal")?.remove());
}
