// Enrols the visitor, from files or the camera. Only a crop of each face is sent.

import { el } from "../../browser/js/dom.js";
import { cropOf } from "../../browser/js/photo/cutting.js";
import { faceOf } from "../../browser/js/photo/photo.js";
import { fileButton, needFace, readFile, statusList } from "../../browser/js/photo/reading.js";
import { cameraSwitch } from "../../browser/js/photo/viewfinder.js";

/** @type {Part} */
export default function ({ root, options, signal, sendOnce }) {
  const statuses = statusList();
  // Streamlit keeps only the last of several messages that it gets at once, so they go as one.
  let batch = null;

  function enrol(photo) {
    const crop = cropOf(photo, faceOf(photo));
    if (batch) batch.push(crop);
    else sendOnce("crops", [crop]);
  }

  async function enrolFiles(files) {
    statuses.replaceChildren();
    if (files.length > options.most) statuses.append(el("p", {}, options.tooMany));
    batch ??= [];
    for (const file of files.slice(0, options.most)) {
      await readFile(file, options, statuses, (photo) => {
        needFace(photo);
        enrol(photo);
      });
    }
    if (batch?.length && !signal.aborted) sendOnce("crops", batch);
    batch = null;
  }

  const look = "ef-primary";
  const upload = fileButton("Choose photos, and send crops", enrolFiles, { multiple: true, look });
  const { toggle, place } = cameraSwitch(options, signal, enrol);
  root.append(el("div", { class: "ef-photo-buttons" }, upload, toggle), statuses, place);
}
