// The mixed face, the real face that is nearest to it, and the way to keep it.

import { button, el, fixed, number, percent } from "../../browser/js/dom.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { FaceSum } from "../../browser/js/rebuild.js";
import { shareMenu } from "../../browser/js/sharing.js";
import { onChange, redraw } from "../../browser/js/view.js";
import { mixtureOf } from "./mixture.js";
import { setWeightsOf } from "./set-weights.js";

/** @type {Part} */
export default function ({ root, set, options, signal }) {
  const mixture = mixtureOf(set, options);
  const [picture, frame] = [set.say("The mixed face"), ""].map((name) => new Picture(set, name));
  const sum = new FaceSum(set);
  const paint = (on, face) => on.levels(sum.levels(face, set.rank));
  const scene = (progress) => ({
    pictures: [paint(frame, mixture.partly(progress))],
    caption: set.say(captionOf(mixture)),
  });
  const portrait = el("span");
  const name = el("b");
  const among = el("small");
  const words = el("p", {}, el("small", {}, set.say("Nearest real face")), name, among);
  const sharer = shareMenu(scene, "eigenfaces-mix", signal);
  const loading = el("small");
  const reset = button("Reset", () => mixture.startFrom(mixture.start));
  root.append(
    picture.canvas,
    el("div", { class: "ef-neighbour" }, portrait, words),
    el("div", { class: "ef-sharing" }, loading, sharer, reset),
  );

  const originals = set.people.reduce((count, { faces }) => count + faces.length, 0);
  let real = null;
  setWeightsOf(set).then((arrived) => {
    real = arrived;
    if (real.faces.length < originals) among.textContent = `among ${number(real.faces.length)}`;
    redraw();
  });
  const showFace = onChange((index) => {
    portrait.replaceChildren(thumbnail(set, index));
    name.textContent = set.nameOf(index);
  });
  return () => {
    const { face } = mixture;
    paint(picture, face).dataset.k = sum.k;
    root.dataset.caption = set.say(captionOf(mixture));
    sharer.hidden = sum.k < set.rank;
    loading.hidden = !sharer.hidden;
    loading.textContent = `Loading ${percent(sum.k / set.rank, 0)}`;
    picture.canvas.style.opacity = sharer.hidden ? 0.5 : "";
    if (real) showFace(real.nearest(face.weights).index);
  };
}

function captionOf({ start, morph, gain, friend }) {
  const from = start === "photo" ? "my face" : "one face";
  const to = friend ? "a friend’s" : "another";
  if (morph) return `${percent(morph, 0)} of the way from ${from} to ${to}`;
  if (gain > 1) return `A caricature: ${from}, ${fixed(gain, 1)} times as far from the average`;
  return "A face mixed from eigenfaces";
}
