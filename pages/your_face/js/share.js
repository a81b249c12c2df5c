// Offers to save the result, or to take it on to Mix. On a phone, the rest folds away.

import { button, el, setText, unbroken } from "../../browser/js/dom.js";
import { handOver } from "../../browser/js/handover.js";
import { kAt, placeOf } from "../../browser/js/k-axis.js";
import { Picture } from "../../browser/js/paint.js";
import { drawPortrait, PORTRAIT, RebuiltPortrait } from "../../browser/js/photo/portrait.js";
import { fileButton } from "../../browser/js/photo/reading.js";
import { FaceSum } from "../../browser/js/rebuild.js";
import { shareMenu } from "../../browser/js/sharing.js";
import { onChange, view } from "../../browser/js/view.js";
import { showsPortrait } from "./frame-choice.js";

/** @type {Part<import("./frame-choice.js").PortraitOptions>} */
export default function ({ root, set, options, signal }) {
  const original = new Picture(set, "");
  const rebuilt = new Picture(set, "");
  const before = el("canvas", PORTRAIT);
  const after = new RebuiltPortrait(options.frame, "");
  const sum = new FaceSum(set);
  let place = null;
  const showOriginal = onChange((photo, placement) => {
    place = drawPortrait(before, photo, placement);
  });

  function picturesWith(crop) {
    if (!showsPortrait(options)) return [original.levels(view.face.pixels), crop];
    showOriginal(view.photo, view.face.placement);
    return [before, after.paint(before, crop, place)];
  }
  function scene(progress) {
    const { face, photo } = view;
    const k = Math.min(view.k, face.depth); // the later weights are not known while eigenfaces load
    const crop = rebuilt.levels(sum.levels(face, Math.round(kAt(progress * placeOf(k)))));
    const whose = photo.about ? "A face" : "My face";
    const count = face.channels
      ? `3 × ${sum.k} numbers`
      : `${sum.k} number${sum.k === 1 ? "" : "s"}`;
    return {
      pictures: picturesWith(crop),
      caption: `${whose}, rebuilt from other people’s faces with ${unbroken(count)}`,
    };
  }
  root.classList.add("ef-sharing");
  root.append(shareMenu(scene, "eigenfaces-my-face", signal));

  // `mix/js/morph.js` takes the wish: { caricature: true } or { friend: File }.
  const toMix = (wish) => handOver(wish, document.querySelector(".st-key-to-mix a"));
  const fold = (folded) => {
    root.parentElement.classList.toggle("ef-folded", folded);
    details.ariaExpanded = String(!folded);
  };
  const details = button("", () => fold(details.ariaExpanded === "true"));
  details.classList.add("ef-unfold");
  const withOwnPhoto = [
    details,
    button("Caricature", () => toMix({ caricature: true })),
    fileButton("Morph with a friend", ([friend]) => toMix({ friend })),
  ];
  root.append(...withOwnPhoto);
  const showPhoto = onChange(({ faces, about }) => {
    for (const control of withOwnPhoto) control.hidden = Boolean(about);
    setText(details, faces.length > 1 ? "Other faces, and details" : "Photo and details");
    fold(!about && faces.length > 0);
  });
  return ({ photo }) => photo && showPhoto(photo);
}
