// Shows the verdict on the chosen probe, and the reason for it.

import { waitVisibly } from "../../browser/js/delays.js";
import { button, el, figure, fixed } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";
import { probeViewOf } from "./probe-view.js";

/** @type {Part<import("./probe-view.js").ProbeOptions>} */
export default async function ({ root, set, options, signal }) {
  const probeView = await probeViewOf(set, options, signal);
  const answer = el("b");
  const truth = el("span");
  const reason = el("p", { class: "ef-reason" });
  const pair = el("div", { class: "ef-probe" });
  const nearest = el("div", { class: "ef-matches" });
  const { chosen } = probeView;
  const unfold = button("", () => probeView.change({ isExplained: !chosen.isExplained }));
  root.append(
    el("p", { class: "ef-answer", role: "status" }, answer, truth),
    reason,
    el("div", { class: "ef-evidence" }, pair, nearest),
    unfold,
  );

  root.dataset.caption = "A probe, and the nearest enrolled photos";
  const drawn = (file, levels, label) => new Picture(file, label).levels(levels);
  const ownPicture = (file) => drawn(file, bytes(file.pixels), "A photo that you enrolled");
  const enrolledPicture = (place) =>
    probeView.personAt(place) === null
      ? ownPicture(options.own[place - options.enrolled.length])
      : thumbnail(set, options.enrolled[place]);

  const captioned = (picture, title, detail) =>
    figure(picture, el("b", {}, title), el("small", {}, detail));

  const showProbe = onChange(async (probe, withReconstruction) => {
    const match = (place, i) =>
      figure(
        enrolledPicture(place),
        el("span", {}, probeView.nameAt(place)),
        el("small", {}, fixed(probe.picking[i], 3)),
      );
    const title = el("p", {}, "Nearest enrolled photos, by the distance between weights");
    nearest.replaceChildren(title, ...probe.nearest.map(match));
    const file = await waitVisibly(pair, "the probe", probeView.pictures(probe));
    if (probe.place !== chosen.place) return;
    const weights = `from ${options.k} ${options.k === 1 ? "weight" : "weights"}`;
    const [best] = probe.nearest;
    pair.replaceChildren(
      captioned(drawn(file, file.pixels, "Probe"), "Probe", probe.name),
      withReconstruction
        ? captioned(drawn(file, file.rebuilt, "Reconstruction"), "Reconstruction", weights)
        : captioned(enrolledPicture(best), "Nearest enrolled", probeView.nameAt(best)),
    );
  });

  return () => {
    const probe = probeView.probes[chosen.place];
    const withReconstruction = chosen.isExplained || probeView.verdict(probe) === "not a face";
    showProbe(probe, withReconstruction, chosen.byWeights, chosen.step);
    root.parentElement.classList.toggle("ef-verdict-only", !chosen.isExplained);
    unfold.ariaExpanded = String(chosen.isExplained);
    unfold.textContent = chosen.isExplained ? "Hide the details" : "Show how it decides";
    [answer.textContent, reason.textContent] = probeView.words(probe);
    const right = probeView.isRight(probe);
    truth.textContent = probe.kind === "photo" ? "" : right ? "✓ right" : "✗ wrong";
    truth.className = right ? "ef-third" : "ef-other";
  };
}
