// Shows the crop that would go to the class, and sends it at the student's press.

import { button, el } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { cutOf } from "../../browser/js/photo/cutting.js";
import { forget, onOwnPhoto, ownPhoto, restored, store } from "../../browser/js/photo/own.js";
import { base64Of } from "../../browser/js/photo/photo.js";
import { statusList } from "../../browser/js/photo/reading.js";

const NOTHING_YET = "Nothing is shared yet. Every page works without giving a face.";
const NO_FACE =
  "No face was found in this photo, so it cannot be added. " +
  "Try one in which you look at the camera.";
const SEEN_BY = "Everyone here can see and save this crop,";
const STATEMENT =
  " and the lecturer can export the whole set. Only the crop and the nickname are sent. You can " +
  "take them back at any time, and they are deleted when the app stops.";

let nickname = ""; // stays for the student's next photo

/**
 * @typedef {object} Options
 * @property {number} longestNickname
 * @property {boolean} hasGiven
 * @property {string | null} taken
 * @property {Frame} frame
 */

/** @type {Part<Options>} */
export default async function ({ root, options, signal, sendOnce }) {
  const { frame } = options;
  root.dataset.noFigure = "";

  const cropOf = (photo, face, label) =>
    new Picture(frame, label).levels(cutOf(photo, face, frame).own);

  /**
   * Asks whether this is the student's face. In a group none is picked for them, because they may
   * give only their own.
   */
  function question(photo) {
    const choice = (face, i) => {
      const choose = () => {
        photo.byHand = face;
        store();
        show();
      };
      const isChosen = String(face) === String(photo.byHand);
      const attributes = { class: "ef-choice", "aria-pressed": String(isChosen) };
      return button(cropOf(photo, face, `Face ${i + 1}`), choose, attributes);
    };
    return [
      el("b", {}, `This photo has ${photo.faces.length} faces. Which is yours?`),
      el("div", { class: "ef-whose" }, ...photo.faces.map(choice)),
    ];
  }

  function offer(photo, face) {
    const crop = cropOf(photo, face, "Your crop");
    const name = el("input", { class: "ef-field", maxlength: options.longestNickname });
    name.value = nickname;
    name.oninput = () => (nickname = name.value);
    const give = () => {
      const picture = base64Of(crop, "image/png");
      sendOnce("gift", { token: photo.token, picture, placement: frame.face, nickname });
    };
    return [
      el("div", {}, crop, el("p", {}, el("b", {}, SEEN_BY), STATEMENT)),
      el("label", {}, "Nickname (optional)", name),
      button("Add my face to the class", give, { class: "ef-button ef-primary" }),
    ];
  }

  function show() {
    const photo = ownPhoto();
    root.replaceChildren();
    const hasSeveral = photo?.faces.length > 1;
    const face = photo?.faces.length && (photo.byHand ?? (hasSeveral ? null : photo.faces[0]));
    if (hasSeveral) root.append(...question(photo));
    if (face) root.append(...offer(photo, face));
    if (photo && !photo.faces.length)
      root.appendChild(statusList()).append(el("p", { class: "ef-refusal" }, NO_FACE));
    if (!photo && !options.hasGiven) root.append(el("small", {}, NOTHING_YET));
  }
  await restored;
  if (ownPhoto() && ownPhoto().token === options.taken) forget();
  onOwnPhoto(show, signal);
  show();
  return null;
}
