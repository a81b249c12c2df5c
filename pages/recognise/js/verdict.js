// The answer for the chosen probe, and what it rests on.

import { el, figure, fixed } from "../../browser/js/dom.js";
import { bytes } from "../../browser/js/face-set.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { onChange } from "../../browser/js/view.js";
import { probeViewOf } from "./probe-view.js";

/** @type {Part} */
export default function ({ root, set, options, signal }) {
  const probeView = probeViewOf(set, options, signal);
  const [answer, truth, reason] = [el("b"), el("span"), el("p", { class: "ef-hint" })];
  const [pair, nearest] = [el("div", { class: "ef-probe" }), el("div", { class: "ef-matches" })];
  root.append(
    el("p", { class: "ef-answer", role: "status" }, answer, truth),
    reason,
    el("div", { class: "ef-evidence" }, pair, nearest),
  );

  const nameAt = (place) => set.people[probeView.personAt(place)]?.name ?? "You";
  const drawn = (file, layer, label) => new Picture(file, label).grey(bytes(file[layer]));
  const enrolledPicture = (place) =>
    probeView.personAt(place) === null
      ? drawn(options.own[place - options.enrolled.length], "pixels", "A photo that you enrolled")
      : thumbnail(set, options.enrolled[place]);

  const showProbe = onChange(async (probe) => {
    const match = (place, i) =>
      figure(
        enrolledPicture(place),
        el("span", {}, nameAt(place)),
        el("small", {}, fixed(probe.distances[i], 3)),
      );
    const title = el("p", {}, "Nearest enrolled photos, and their distances");
    nearest.replaceChildren(title, ...probe.nearest.map(match));
    const file = await probeView.pictures(probe);
    if (probe.place !== probeView.chosen.place) return;
    pair.replaceChildren(
      figure(drawn(file, "pixels", "Probe"), el("b", {}, "Probe"), el("small", {}, probe.name)),
      figure(
        drawn(file, "rebuilt", "Reconstruction"),
        el("b", {}, "Reconstruction"),
        el("small", {}, `from ${options.k} weights`),
      ),
    );
  });

  return () => {
    const { place, known, face } = probeView.chosen;
    const probe = probeView.probes[place];
    const verdict = probeView.verdict(probe);
    const [person, space] = [probe.distances[0], probe.fromSpace].map((value) => fixed(value, 3));
    showProbe(probe);
    [answer.textContent, reason.textContent] = {
      known: [
        `Known: ${nameAt(probe.nearest[0])}`,
        `It is a face, and ${person} from an enrolled photo: within ${fixed(known, 3)}.`,
      ],
      unknown: [
        "Unknown",
        `It is a face, but ${person} from the nearest enrolled photo: beyond ${fixed(known, 3)}.`,
      ],
      "not a face": ["Not a face", `It is ${space} from face space: beyond ${fixed(face, 3)}.`],
    }[verdict];
    const expected = { tested: "known", stranger: "unknown", thing: "not a face" }[probe.kind];
    const misnamed = verdict === "known" && probeView.personAt(probe.nearest[0]) !== probe.person;
    const right = verdict === expected && !misnamed;
    truth.textContent = expected ? (right ? "✓ right" : "✗ wrong") : "";
    truth.className = right ? "ef-third" : "ef-other";
  };
}
