// Upload and Forget, for the visitor's own photo, which stays on this device.

import { button, el } from "../dom.js";
import { sharedFinder } from "../finder/remote.js";
import { awaited, imported } from "../network.js";
import { forget, keep, onOwnPhoto, ownPhoto, restored } from "../photo/own.js";
import { fileButton, readFile, statusList } from "../photo/reading.js";

/** What is said of the file. The part `photo-status` gives it a place. */
export const statuses = statusList();

/**
 * With the option `frame`, the photo can also be a frame from a small viewfinder.
 * @type {Part}
 */
export default async function ({ root, set, options, signal }) {
  const take = (files) => {
    statuses.replaceChildren();
    readFile(files[0], options, statuses, keep, { isEager: true });
  };
  const upload = fileButton("Upload", take, { look: "ef-primary" });
  // What the photo will need arrives while the visitor is choosing it.
  upload.firstChild.addEventListener("click", () => {
    sharedFinder(options.finder).catch(() => {}); // `readFile` tries again, and says so
    set?.want(true);
  });
  const forgetter = button("Forget my photo", () => {
    statuses.replaceChildren();
    forget();
  });
  const buttons = root.appendChild(el("div", { class: "ef-photo-buttons" }, upload, forgetter));

  root.ondragover = (event) => event.preventDefault();
  root.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) take(event.dataTransfer.files);
  };

  if (options.frame) {
    const { cameraSwitch } = await awaited(
      root,
      "the camera",
      imported(new URL("../photo/viewfinder.js", import.meta.url)),
    );
    const { toggle, place, switchOff } = cameraSwitch(options, signal, keep);
    buttons.append(toggle);
    root.append(place);
    onOwnPhoto(switchOff, signal);
  }

  const show = () => (forgetter.disabled = !ownPhoto());
  await restored;
  show();
  onOwnPhoto(show, signal);
  return null;
}
