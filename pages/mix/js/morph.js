// Moves all the weights at once: toward a smile or another face, and to or from the mean.

import { range } from "../../browser/js/controls.js";
import { button, el, fixed, percent } from "../../browser/js/dom.js";
import { takeOver } from "../../browser/js/handover.js";
import { Picture, thumbnail } from "../../browser/js/paint.js";
import { peopleMenu } from "../../browser/js/people-menu.js";
import { weighed } from "../../browser/js/photo/cutting.js";
import { fileButton, needFace, readFile, statusList } from "../../browser/js/photo/reading.js";
import { onChange } from "../../browser/js/view.js";
import { mixtureOf } from "./mixture.js";

const CARICATURE = 2;
const GAINS = [
  [-1, "opposite"],
  [0, "mean"],
  [1, "itself"],
  [CARICATURE, "caricature"],
];
const SMILES = { min: -1, max: 2.5, step: 0.05 };

/** @type {Part<import("./mixture.js").MixOptions>} */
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
  const target = button("", nextPhoto, { class: "ef-choice" });
  const friend = fileButton("A friend", ([file]) => toFriend(file));
  friend.title = "Morph to a photo, which stays on this device";
  const statuses = statusList();
  const targets = el("div", { class: "ef-person" }, menu, options.onDevice ? friend : "");
  root.append(el("div", { class: "ef-morph-row" }, morph, target, targets), statuses, gain);

  const weighFriend = (photo) => weighed(photo, set, options.onDevice.frame, options.depth);
  // The Colour switch may have been moved since.
  const { friend: earlier } = mixture;
  if (earlier) {
    weighFriend(earlier.photo).then((again) => {
      if (mixture.friend === earlier) mixture.change({ friend: again });
    });
  }

  function toFriend(file) {
    statuses.replaceChildren();
    readFile(file, options.onDevice, statuses, async (photo) => {
      needFace(photo);
      mixture.change({ friend: await weighFriend(photo), morph: 0.5 });
    });
  }
  mixture.ready.then(() => {
    const wish = !signal.aborted && takeOver(); // from Your face
    if (!wish) return;
    mixture.startFrom(mixture.photo ? "photo" : mixture.start);
    if (wish.caricature) mixture.change({ gain: CARICATURE });
    if (wish.friend) toFriend(wish.friend);
  });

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
    target.disabled = Boolean(friend); // who has no next photo, and would be lost
    target.title = target.ariaLabel = friend ? "The photo to morph to" : hint;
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
