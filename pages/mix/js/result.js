// Shows the mixed face and the nearest real face, and offers to save the mixture.

import { button, el, fixed, number, percent } from "../../browser/js/dom.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { FaceSum } from "../../browser/js/rebuild.js";
import { shareMenu } from "../../browser/js/sharing.js";
import { onChange, redraw } from "../../browser/js/view.js";
import { hasPortrait, mixedPortrait } from "./in-portrait.js";
import { mixtureOf } from "./mixture.js";
import { setWeightsOf } from "./set-weights.js";

/** @type {Part<import("./mixture.js").MixOptions>} */
export default function ({ root, set, options, signal }) {
  const mixture = mixtureOf(set, options);
  const [picture, frame] = [set.say("The mixed face"), ""].map((name) => new Picture(set, name));
  const sum = new FaceSum(set);
  const { depth, onDevice } = options;
  const [onScreen, onCard] = ["The mixed portrait", ""].map(
    (name) => onDevice && mixedPortrait(onDevice.frame, name),
  );
  const paint = (on, face) => on.levels(sum.levels(face, depth));
  function scene(progress) {
    const crop = paint(frame, mixture.partly(progress));
    const shown = hasPortrait(mixture)
      ? onCard.paint(crop, mixture, progress * mixture.morph)
      : crop;
    return { pictures: [shown], caption: set.say(captionOf(mixture)) };
  }
  const honest = el("small", {}, "Only the face is mixed. The rest is the original photo.");
  const portrait = el("span");
  const name = el("b");
  const among = el("small");
  const words = el("p", {}, el("small", {}, set.say("Nearest real face")), name, among);
  const sharer = shareMenu(scene, "eigenfaces-mix", signal);
  const loading = el("small");
  const reset = button("Reset", () => mixture.startFrom(mixture.start));
  root.append(
    picture.canvas,
    ...(onScreen ? [onScreen.canvas] : []),
    el("div", { class: "ef-neighbour" }, portrait, words),
    el("div", { class: "ef-sharing" }, loading, sharer, reset, honest),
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
    const isPortrait = hasPortrait(mixture);
    if (isPortrait) onScreen.paint(picture.canvas, mixture, mixture.morph);
    if (onScreen) onScreen.canvas.hidden = honest.hidden = !isPortrait;
    picture.canvas.hidden = isPortrait;
    root.dataset.caption = set.say(captionOf(mixture));
    sharer.hidden = sum.k < depth;
    loading.hidden = !sharer.hidden;
    loading.textContent = `Loading ${percent(sum.k / depth, 0)}`;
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
