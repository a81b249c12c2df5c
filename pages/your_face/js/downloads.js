// Offers the face at several k as one picture, and its weights as a table.

import { button, el, save } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { FaceSum } from "../../browser/js/rebuild.js";
import { onChange, view } from "../../browser/js/view.js";

const COLUMNS = [
  "eigenface",
  "weight",
  "weight_in_standard_deviations",
  "weight_red",
  "weight_green",
  "weight_blue",
];
const KS = [0, 10, 30, 100, 300];
const HEIGHT = 304;
const CAPTION = 36;
const GAP = 8;

/** @type {Part} */
export default function ({ root, set }) {
  const strip = button("Strip at several k (PNG)", () =>
    stripOf(set, view.face).toBlob((png) => save(png, "eigenfaces-strip.png")),
  );
  const table = button("Weights (CSV)", () => {
    const { weights, channels = [] } = view.face;
    const ofChannels = (i) => channels.map((each) => each[i]);
    const rows = weights.map((weight, i) => [
      i + 1,
      weight,
      weight / set.spreads[i],
      ...ofChannels(i),
    ]);
    const head = COLUMNS.slice(0, rows[0].length).map((name) => `"${name}"`);
    const lines = [head, ...rows, ""];
    save(new Blob([lines.join("\r\n")], { type: "text/csv" }), "eigenfaces-weights.csv");
  });
  const status = el("small", { role: "status" });
  root.append(strip, table, status);
  set.want(set.rank);

  const showWaiting = onChange((isWaiting) => {
    strip.disabled = isWaiting;
    table.disabled = isWaiting;
    status.textContent = isWaiting ? set.say("The eigenfaces are still loading.") : "";
  });
  return ({ face }) => showWaiting(face.depth < set.rank);
}

function stripOf(set, face) {
  const sum = new FaceSum(set);
  const picture = new Picture(set, "");
  const ks = [...KS.filter((k) => k < set.rank), set.rank, null];
  const width = Math.round((HEIGHT * set.width) / set.height);
  const strip = el("canvas", { width: ks.length * (width + GAP) - GAP, height: HEIGHT + CAPTION });
  const context = strip.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, strip.width, strip.height);
  Object.assign(context, { fillStyle: "#000", font: "22px sans-serif", textAlign: "center" });
  context.imageSmoothingQuality = "high";
  for (const [place, k] of ks.entries()) {
    const left = place * (width + GAP);
    const levels = k === null ? face.pixels : sum.levels(face, k);
    context.drawImage(picture.levels(levels), left, 0, width, HEIGHT);
    context.fillText(k === null ? "original" : `k = ${k}`, left + width / 2, HEIGHT + 26);
  }
  return strip;
}
