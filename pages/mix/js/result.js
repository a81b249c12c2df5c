// The mixed face, the real face that is nearest to it, and the way to keep it.

import { button, el, number, percent, save } from "../../browser/js/dom.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { inOwnTone, RunningSum } from "../../browser/js/rebuild.js";
import { onChange, redraw } from "../../browser/js/view.js";
import { mixtureOf } from "./mixture.js";
import { setWeightsOf } from "./set-weights.js";

const SAVED_HEIGHT = 448; // at least

/** @type {Part} */
export default function ({ root, set, options }) {
  const mixture = mixtureOf(set, options);
  const picture = new Picture(set, set.say("The mixed face"));
  const [portrait, name, distance] = [el("span"), el("b"), el("small")];
  const words = el("p", {}, el("small", {}, set.say("Nearest real face")), name, distance);
  const saver = button("Save as PNG", () => saveLarge(picture.canvas));
  root.append(
    picture.canvas,
    el("div", { class: "ef-neighbour" }, portrait, words),
    el(
      "div",
      { class: "ef-starts" },
      saver,
      button("Reset", () => mixture.startFrom(mixture.start)),
    ),
  );

  const originals = set.people.reduce((count, { faces }) => count + faces.length, 0);
  let real = null;
  setWeightsOf(set).then((arrived) => {
    real = arrived;
    redraw();
  });
  const showFace = onChange((index) => {
    portrait.replaceChildren(thumbnail(set, index));
    name.textContent = set.nameOf(index);
  });
  const sum = new RunningSum(set);
  return () => {
    const { weights } = mixture;
    picture.levels(inOwnTone(sum.moveTo(weights, set.rank), mixture.tone)).dataset.k = sum.k;
    saver.disabled = sum.k < set.rank;
    saver.textContent = saver.disabled ? `Loading ${percent(sum.k / set.rank, 0)}` : "Save as PNG";
    picture.canvas.style.opacity = saver.disabled ? 0.5 : "";
    if (!real) return;
    const nearest = real.nearest(weights);
    showFace(nearest.index);
    const among = real.faces.length < originals ? `, among ${number(real.faces.length)}` : "";
    const by = real.depth < set.rank ? ` by ${real.depth} weights` : "";
    distance.textContent = `distance ${number(Math.round(nearest.distance / 10) * 10)}${by}${among}`;
  };
}

function saveLarge(source) {
  const factor = Math.ceil(SAVED_HEIGHT / source.height);
  const large = el("canvas", { width: factor * source.width, height: factor * source.height });
  const context = large.getContext("2d");
  context.imageSmoothingEnabled = !source.classList.contains("ef-blocky");
  context.drawImage(source, 0, 0, large.width, large.height);
  large.toBlob((png) => save(png, "mix.png"));
}
