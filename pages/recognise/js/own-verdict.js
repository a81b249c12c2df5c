// The verdict on the visitor's photo, again, beside the button that they gave it with.

import { el } from "../../browser/js/dom.js";
import { latestProbeView } from "./probe-view.js";

/** @type {Part} */
export default function ({ root }) {
  const [answer, reason] = [el("b"), el("p", { class: "ef-hint" })];
  root.append(el("p", { class: "ef-own-answer", role: "status" }, answer), reason);
  return () => {
    const probeView = latestProbeView();
    const [photo] = probeView?.ofKind("photo") ?? [];
    [answer.textContent, reason.textContent] = photo ? probeView.words(photo) : ["", ""];
  };
}
