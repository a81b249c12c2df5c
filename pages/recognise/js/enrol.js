// Enrols the visitor, from files or the camera. They see each crop before it is sent.

import { button, el } from "../../browser/js/dom.js";
import { cropOf } from "../../browser/js/photo/cutting.js";
import { faceOf } from "../../browser/js/photo/photo.js";
import { fileButton, needFace, readFile, statusList } from "../../browser/js/photo/reading.js";
import { cameraSwitch } from "../../browser/js/photo/viewfinder.js";
import { cropPreview } from "./crop-preview.js";

// These outlive the part, which starts again when the first enrolment changes the set.
const statuses = statusList();
const previews = el("div", { class: "ef-crop-previews" });
const unsent = new Map(); // the crops, by their previews
let showSender = () => {};

/** Adds a photo's face to those that wait to be sent, perhaps in the place of another preview. */
function offer(photo, replaced = null) {
  const crop = cropOf(photo, faceOf(photo));
  const another = (byHand) => offer({ ...photo, byHand }, preview);
  const preview = cropPreview(
    photo,
    crop,
    another,
    button("Remove", () => withdraw(preview)),
  );
  previews.insertBefore(preview, replaced);
  unsent.set(preview, crop);
  if (replaced) {
    withdraw(replaced);
    preview.querySelector("button").focus();
  }
  showSender();
}

function withdraw(preview) {
  unsent.delete(preview);
  preview.remove();
  showSender();
}

/** @type {Part<OnDevice & Viewing & { most: number, tooMany: string }>} */
export default function ({ root, options, signal, sendOnce }) {
  async function offerFiles(files) {
    statuses.replaceChildren();
    if (files.length > options.most) statuses.append(el("p", {}, options.tooMany));
    for (const file of files.slice(0, options.most)) {
      await readFile(file, options, statuses, (photo) => {
        needFace(photo);
        offer(photo);
      });
    }
  }
  function send() {
    sendOnce("crops", [...unsent.values()]);
    for (const preview of [...unsent.keys()]) withdraw(preview);
  }

  const upload = fileButton("Choose photos", offerFiles, { multiple: true, look: "ef-primary" });
  const { toggle, place } = cameraSwitch(options, signal, offer);
  const sender = button("", send, { class: "ef-button ef-primary" });
  showSender = () => {
    sender.hidden = !unsent.size;
    sender.textContent = `Enrol: send ${unsent.size > 1 ? "these crops" : "this crop"}`;
  };
  showSender();
  root.append(el("div", { class: "ef-photo-buttons" }, upload, toggle));
  root.append(statuses, place, previews, sender);
}
