// Counts the verdicts at the present thresholds, and plots false accepts against false rejects.

import { legend } from "../../browser/js/controls.js";
import { el, percent, section } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import { onChange } from "../../browser/js/view.js";
import { KINDS, probeViewOf } from "./probe-view.js";

const VERDICTS = ["known", "unknown", "not a face"];

/** @type {Part<import("./probe-view.js").ProbeOptions>} */
export default async function ({ root, set, options, signal }) {
  const probeView = await probeViewOf(set, options, signal);
  const { share, methods, chosen } = probeView;
  const kinds = ["tested", "stranger", "thing"].filter((kind) => probeView.ofKind(kind).length);
  const body = el("tbody");
  const misnamed = el("p", { class: "ef-hint" });
  const head = el("tr", {}, ...["Probes", ...VERDICTS].map((name) => el("th", {}, name)));
  const hint = "Both thresholds are set from the training set only. Drag them on the plot.";
  const table = el("table", {}, el("thead", {}, head), body);
  root.append(el("div", {}, ...section("All the probes", hint), table, misnamed));

  const plane = new Plane({
    x: [0, 100],
    y: [0, 100],
    aspect: 1.7,
    label: "False rejects against false accepts",
    titles: ["False accepts (%)", "False rejects (%)"],
  });
  const hasBoth = kinds.includes("tested") && kinds.includes("stranger");
  const lesson = hasBoth
    ? "A false accept lets a stranger in, and a false reject turns an enrolled person away. The threshold trades one for the other. It is now at the dot."
    : "This needs at least four people, and some of them need a second photo.";
  const key = legend(["other", "Turk and Pentland"], ["main", "Within-person"]);
  const plot = hasBoth ? [plane.element, key] : [];
  root.append(el("div", {}, ...section("The trade-off", lesson), ...plot));
  const mistakes = (method) => [
    100 * share("stranger", (probe) => probeView.verdict(probe, method) === "known"),
    100 * share("tested", (probe) => probeView.verdict(probe, method) !== "known"),
  ];
  const curve = (method, look) => {
    const distances = probeView.probes.map((probe) => probeView.found(probe, method).distances[0]);
    const stops = [-1, ...distances].sort((a, b) => a - b);
    const points = stops.map((known) => mistakes({ ...method, known }));
    return [plane.path(points, look), plane.dots([mistakes(method)], `${look} large`)];
  };

  const draw = onChange(() => {
    const row = (kind) => {
      const shares = VERDICTS.map((v) => share(kind, (probe) => probeView.verdict(probe) === v));
      const title = `${KINDS[kind].title} (${probeView.ofKind(kind).length})`;
      return el("tr", {}, el("th", {}, title), ...shares.map((s) => el("td", {}, percent(s, 0))));
    };
    body.replaceChildren(...kinds.map(row));
    const accepted = probeView
      .ofKind("tested")
      .filter((probe) => probeView.verdict(probe) === "known");
    const wrong = accepted.filter((probe) => probeView.personAt(probe.nearest[0]) !== probe.person);
    misnamed.textContent = `Given the wrong name: ${wrong.length} of the ${accepted.length} known photos of enrolled people.`;
    if (!accepted.length) misnamed.textContent = "";
    if (!kinds.includes("tested"))
      misnamed.textContent = "Nobody has a second photo, so no enrolled person can be tested.";
    if (!hasBoth) return;
    const [plain, stronger] = chosen.step ? [methods[0], chosen] : [chosen, methods.at(-1)];
    plane.draw(curve(plain, "other"), curve(stronger, "main"));
  });
  return () => draw(chosen.known, chosen.face, chosen.byWeights, chosen.step);
}
