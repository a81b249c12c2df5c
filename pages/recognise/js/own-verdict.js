// The button that sends a crop of the visitor's photo as a probe, and then the verdict on it.

import { button, el } from "../../browser/js/dom.js";
import { cropOf } from "../../browser/js/photo/cutting.js";
import { onOwnPhoto, ownPhoto, restored } from "../../browser/js/photo/own.js";
import { faceOf } from "../../browser/js/photo/photo.js";
import { latestProbeView } from "./probe-view.js";

const NO_FACE = "No face was found in your photo, so all of it is used, shrunk.";

/** @type {Part} */
export default async function ({ root, options, signal, sendOnce }) {
  const send = () => sendOnce("crop", cropOf(ownPhoto(), faceOf(ownPhoto())));
  const sender = button("Send the crop as the probe", send, { class: "ef-button ef-primary" });
  const answer = el("b");
  const reason = el("p", { class: "ef-hint" });
  root.append(sender, el("p", { class: "ef-own-answer", role: "status" }, answer), reason);

  function show() {
    const photo = ownPhoto();
    const isSent = photo?.token === options.sent;
    sender.hidden = !photo || isSent;
    const probeView = latestProbeView();
    const [probe] = (isSent && probeView?.ofKind("photo")) || [];
    const note = photo && !faceOf(photo) ? NO_FACE : "";
    [answer.textContent, reason.textContent] = probe ? probeView.words(probe) : ["", note];
  }
  await restored;
  onOwnPhoto(show, signal);
  return show;
}
