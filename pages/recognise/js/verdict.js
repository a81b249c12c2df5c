// The answer for the chosen probe, and what it rests on.

import { el, figure, fixed } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { awaited } from "../../browser/js/network.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";
import { probeViewOf } from "./probe-view.js";

/** @type {Part} */
export default async function ({ root, set, options, signal }) {
  const probeView = await probeViewOf(set, options, signal);
  const answer = el("b");
  const truth = el("span");
  const reason = el("p", { class: "ef-hint" });
  const pair = el("div", { class: "ef-probe" });
  const nearest = el("div", { class: "ef-matches" });
  root.append(
    el("p", { class: "ef-answer", role: "status" }, answer, truth),
    reason,
    el("div", { class: "ef-evidence" }, pair, nearest),
  );

  root.dataset.caption = "A probe, and the nearest enrolled photos";
  const drawn = (file, levels, label) => new Picture(file, label).levels(levels);
  const ownPicture = (file) => drawn(file, bytes(file.pixels), "A photo that you enrolled");
  const enrolledPicture = (place) =>
    probeView.personAt(place) === null
      ? ownPicture(options.own[place - options.enrolled.length])
      : thumbnail(set, options.enrolled[place]);

  const showProbe = onChange(async (probe) => {
    const match = (place, i) =>
      figure(
        enrolledPicture(place),
        el("span", {}, probeView.nameAt(place)),
        el("small", {}, fixed(probe.picking[i], 3)),
      );
    const title = el("p", {}, "Nearest weights (1 − cos)");
    nearest.replaceChildren(title, ...probe.nearest.map(match));
    const file = await awaited(pair, "the probe", probeView.pictures(probe));
    if (probe.place !== probeView.chosen.place) return;
    pair.replaceChildren(
      figure(drawn(file, file.pixels, "Probe"), el("b", {}, "Probe"), el("small", {}, probe.name)),
      figure(
        drawn(file, file.rebuilt, "Reconstruction"),
        el("b", {}, "Reconstruction"),
        el("small", {}, `from ${options.k} ${options.k === 1 ? "weight" : "weights"}`),
      ),
    );
  });

  return () => {
    const probe = probeView.probes[probeView.chosen.place];
    showProbe(probe, probeView.chosen.byWeights, probeView.chosen.step);
    [answer.textContent, reason.textContent] = probeView.words(probe);
    const right = probeView.isRight(probe);
    truth.textContent = probe.kind === "photo" ? "" : right ? "✓ right" : "✗ wrong";
    truth.className = right ? "ef-third" : "ef-other";
  };
}
