// Moving all the weights at once: toward a smile or another face, and to or from the mean.

import { range } from "../../browser/js/controls.js";
import { button, el, fixed, percent } from "../../browser/js/dom.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { peopleMenu } from "../../browser/js/people-menu.js";
import { onChange, view } from "../../browser/js/view.js";
import { mixtureOf } from "./mixture.js";

const CARICATURE = 2;
const GAINS = [
  [-1, "opposite"],
  [0, "mean"],
  [1, "itself"],
  [CARICATURE, "caricature"],
];
const SMILES = { min: -1, max: 2.5, step: 0.05 };

/** @type {Part} */
export default function ({ root, set, options, signal }) {
  const mixture = mixtureOf(set, options);
  const morph = range("Morph", { min: 0, max: 1, step: 0.01 }, (morph) =>
    mixture.change({ morph }),
  );
  const limits = { min: -1.5, max: 2.5, step: 0.05 };
  const gain = range("Exaggerate", limits, (gain) => mixture.change({ gain }));
  addTicks(gain, limits, GAINS);

  const name = el("span");
  const menu = peopleMenu(set, name, signal, (index) => mixture.aimAt(index));
  const nextPhoto = () => {
    const { person, photo } = set.place(mixture.to);
    const { faces } = set.people[person];
    mixture.aimAt(faces[(photo + 1) % faces.length]);
  };
  const hint = set.say("Morph to their next photo");
  const target = button("", nextPhoto, { class: "ef-choice", title: hint, "aria-label": hint });
  const chooser = el("input", { type: "file", accept: "image/*" });
  chooser.onchange = () => chooser.files[0] && toFriend(chooser.files[0]);
  const friend = button("A friend", () => chooser.click());
  friend.title = "Morph to a photo, which stays on this device";
  const status = el("p", { class: "ef-other", role: "status" });
  const targets = el("div", { class: "ef-person" }, menu, options.onDevice ? friend : "");
  root.append(el("div", { class: "ef-morph-row" }, morph, target, targets), status, gain);

  async function toFriend(file) {
    status.textContent = "Looking for a face…";
    try {
      const { read, weighed } = await import("../../browser/js/local-photo.js");
      const photo = await read(file, options.onDevice.finder);
      if (!photo.faces.length)
        throw new Error(`${file.name}: No face was found. Try a photo that looks at the camera.`);
      const friend = await weighed(photo, photo.faces[0], set, options.onDevice);
      mixture.change({ friend, morph: 0.5 });
      status.textContent = "";
    } catch (error) {
      status.textContent = error.message;
    }
    chooser.value = "";
  }
  if (view.wish) mixture.startFrom(mixture.photo ? "photo" : mixture.start);
  if (view.wish?.caricature) mixture.change({ gain: CARICATURE });
  if (view.wish?.friend) toFriend(view.wish.friend);
  view.wish = null;

  const smile = range("Smile", SMILES, (smile) => mixture.change({ smile }));
  if (options.smile) {
    addTicks(smile, SMILES, [
      [0, "as it is"],
      [1, `mean of ${options.smile.pairs} smiles`],
    ]);
    root.prepend(smile);
  }

  const showTarget = onChange((index, friend) => {
    const outsider = friend && new Picture(set, "Your friend").levels(friend.pixels);
    target.replaceChildren(outsider ?? thumbnail(set, index));
    name.textContent = friend ? "Your friend" : set.people[set.place(index).person].name;
  });
  return () => {
    showTarget(mixture.to, mixture.friend);
    morph.show(mixture.morph, `Morph ${percent(mixture.morph, 0)}`);
    smile.show(mixture.smile, `Smile × ${fixed(mixture.smile)}`);
    gain.show(mixture.gain, `Exaggerate × ${fixed(mixture.gain)}`);
  };
}

function addTicks(slider, { min, max }, ticks) {
  const tick = ([at, name]) =>
    el("span", { style: `left: ${(100 * (at - min)) / (max - min)}%` }, name);
  slider.lastChild.append(
    el("div", { class: "ef-ticks", "aria-hidden": true }, ...ticks.map(tick)),
  );
}
