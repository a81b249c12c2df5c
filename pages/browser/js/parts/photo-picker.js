// Shows the buttons Upload and Forget for the visitor's own photo, which stays on this device.

import { waitVisibly } from "../delays.js";
import { button, el } from "../dom.js";
import { sharedFinder } from "../finder/remote.js";
import { imported } from "../network.js";
import { forget, onOwnPhoto, ownPhoto, restored, setOwnPhoto } from "../photo/own.js";
import { fileButton, readFile, statusList } from "../photo/reading.js";

/** This holds the messages about the file. The part `photo-status` puts it on the page. */
export const statuses = statusList();

/**
 * Offers ways to give a photo. With the option `frame`, one of them is a small viewfinder.
 * @type {Part<OnDevice & Viewing>}
 */
export default async function ({ root, options, signal }) {
  let reading = null; // the last file, until it has been read
  async function take([file]) {
    statuses.replaceChildren();
    reading = file;
    show();
    await readFile(file, options, statuses, setOwnPhoto, { isEager: true });
    if (reading === file) reading = null;
    show();
  }
  const upload = fileButton("Upload", take, { look: "ef-primary" });
  // Chrome on Android offers no camera for a plain file input. This one needs no HTTPS.
  const camera = fileButton("Take a photo", take, { isCamera: true });
  camera.hidden = !matchMedia("(pointer: coarse)").matches;
  // What the photo will need arrives while the visitor is choosing it.
  const prepare = () => sharedFinder(options.finder).catch(() => {}); // `readFile` says why not
  for (const { firstChild } of [upload, camera]) firstChild.addEventListener("click", prepare);
  const forgetter = button("Forget my photo", () => {
    statuses.replaceChildren();
    reading = null;
    forget();
  });
  const show = () => (forgetter.disabled = !ownPhoto() && !reading);
  const buttons = el("div", { class: "ef-photo-buttons" }, upload, camera, forgetter);
  root.append(buttons);
  takeDrops(take, signal);

  if (options.frame) {
    const { cameraSwitch } = await waitVisibly(
      root,
      "the camera",
      imported(new URL("../photo/viewfinder.js", import.meta.url)),
    );
    const { toggle, place, switchOff } = cameraSwitch(options, signal, setOwnPhoto);
    buttons.append(toggle);
    root.append(place);
    onOwnPhoto(switchOff, signal);
  }

  await restored;
  show();
  onOwnPhoto(show, signal);
  onOwnPhoto(() => statuses.querySelector(".ef-refusal")?.remove(), signal);
  return null;
}

/** Takes a photo that is dropped anywhere on the page, which the browser would otherwise open. */
function takeDrops(take, signal) {
  const isFree = (event) => !event.defaultPrevented && event.dataTransfer.types.includes("Files");
  const onDrop = (event) => {
    if (!isFree(event)) return;
    event.preventDefault();
    if (event.dataTransfer.files.length) take(event.dataTransfer.files);
  };
  addEventListener("dragover", (event) => isFree(event) && event.preventDefault(), { signal });
  addEventListener("drop", onDrop, { signal });
}
