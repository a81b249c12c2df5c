// Shows a crop of the visitor's photo, the button that sends it as a probe, and then the verdict on
// it.

import { button, el } from "../../browser/js/dom.js";
import { cropOf } from "../../browser/js/photo/cutting.js";
import { onOwnPhoto, ownPhoto, restored, store } from "../../browser/js/photo/own.js";
import { faceOf } from "../../browser/js/photo/photo.js";
import { cropPreview } from "./crop-preview.js";
import { latestProbeView } from "./probe-view.js";

const NO_FACE = "No face was found in your photo, so all of it is used, shrunk.";

/** @type {Part<{ sent: string | null }>} */
export default async function ({ root, options, signal, sendOnce }) {
  let crop = null; // of the face that is chosen now
  const send = () => sendOnce("crop", crop);
  const sender = button("Send the crop as the probe", send, { class: "ef-button ef-primary" });
  const preview = el("div", { class: "ef-crop-previews" });
  const answer = el("b");
  const reason = el("p", { class: "ef-hint" });
  root.append(preview, sender, el("p", { class: "ef-own-answer", role: "status" }, answer), reason);

  function chooseFace(placement) {
    ownPhoto().byHand = placement;
    store();
    recut();
    preview.querySelector("button").focus();
  }

  function recut() {
    const photo = ownPhoto();
    crop = photo && cropOf(photo, faceOf(photo));
    preview.replaceChildren(...(photo ? [cropPreview(photo, crop, chooseFace)] : []));
    // The verdict on another face of the photo must not stay on the page.
    if (crop && options.sent && crop.token !== options.sent) sendOnce("withdrawn", Date.now());
    show();
  }

  function show() {
    const isSent = crop?.token === options.sent;
    sender.hidden = !crop || isSent;
    const probeView = latestProbeView();
    const [probe] = (isSent && probeView?.ofKind("photo")) || [];
    const note = crop && !crop.placement ? NO_FACE : "";
    [answer.textContent, reason.textContent] = probe ? probeView.words(probe) : ["", note];
  }
  await restored;
  onOwnPhoto(recut, signal);
  recut();
  return show;
}
