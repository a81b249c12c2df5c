// Does for Your face what the app's server does: from a photo and a placement to a Face.

import { setText } from "../../browser/js/dom.js";
import { cutOf } from "../../browser/js/local-photo.js";
import { project } from "../../browser/js/project.js";
import { onChange, redraw, view } from "../../browser/js/view.js";
import { column } from "./columns.js";
import { photo, placementOf } from "./photo.js";

const AGAIN_AFTER = 128; // eigenfaces, while they are still arriving

/** @type {Part} */
export default function ({ root, set, options, signal }) {
  const { own, aligning } = options;
  const held = own ? photo : { byHand: null }; // the sample's face is computed already
  const placed = (/** @type {any} */ { detail }) => {
    held.byHand = detail.placement;
    redraw();
  };
  addEventListener("ef-placement", placed, { signal });
  addEventListener("ef-photo", redraw, { signal });
  let turn = 0;

  const measure = onChange(async (file, byHand) => {
    const mine = ++turn;
    const placement = aligning ? placementOf(file, byHand) : null;
    const cut = await cutOf(file, placement, options);
    const isLatest = () => mine === turn && !signal.aborted && view.set === set;
    if (!isLatest()) return;
    const about = { ...options.captions, token: file.token, oval: options.oval, placement };
    const face = { ...project(set, cut, set.rank), ...about };
    view.face = face;
    redraw();
    if (set.codes.length < set.rank) return;
    const nearest = await nearestTo(set, face, cut, options.nearest);
    if (!isLatest()) return;
    view.face = { ...face, nearest };
    redraw();
  });

  return () => {
    if (own) view.photo = photo.file;
    const file = view.photo;
    const [noFace, byHand] = options.withoutFace;
    setText(root, file && aligning && !file.faces.length ? (held.byHand ? byHand : noFace) : "");
    const arrived = set.codes.length < set.rank ? Math.floor(set.codes.length / AGAIN_AFTER) : -1;
    if (file && (own || held.byHand)) measure(file, held.byHand, arrived);
  };
}

/** The set's faces lie in face space, so by Pythagoras their weights give the distance in pixels. */
async function nearestTo(set, { weights, rebuilt }, { own, tone: { gain, offset } }, count) {
  const matched = (p) => gain[p % gain.length] * own[p] + offset[p % gain.length];
  const outside = rebuilt.pixels.reduce((sum, level, p) => sum + (matched(p) - level) ** 2, 0);
  const columns = await Promise.all(weights.map((_, i) => column(set, i)));
  const distance = (index) => {
    const inside = columns.reduce((sum, [, all], i) => sum + (all[index] - weights[i]) ** 2, 0);
    return [index, Math.sqrt((inside + outside) / own.length)];
  };
  const all = set.people.flatMap(({ faces }) => faces.map(distance));
  return all.sort((a, b) => a[1] - b[1]).slice(0, count);
}
