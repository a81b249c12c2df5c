// Chooses where the mixture starts: at the mean, a random face, the visitor, or a face of the set.

import { button, el } from "../../browser/js/dom.js";
import picker from "../../browser/js/parts/picker.js";
import { chooseFace, keepInLink } from "../../browser/js/view.js";
import { mixtureOf } from "./mixture.js";
import { followOwnPhoto } from "./own-face.js";

/** @type {Part<import("./mixture.js").MixOptions>} */
export default function ({ root, set, options, signal }) {
  const mixture = mixtureOf(set, options);
  root.dataset.noFigure = "";
  keepInLink(() => mixture.link, signal);
  const random = () => mixture.startFrom(`random-${Math.floor(Math.random() * 1e6)}`);
  const starts = {
    mean: button(set.say("Mean face"), () => mixture.startFrom("mean")),
    random: button(set.say("Random face"), random),
    photo: button("Your photo", () => mixture.startFrom("photo")),
  };
  const choose = (index) => {
    mixture.startFrom("face");
    return chooseFace(index);
  };
  const faces = el("div", { class: "ef-picker" });
  const drawPicker = picker({ root: faces, set, signal, choose });
  root.append(el("div", { class: "ef-starts" }, ...Object.values(starts)), faces);
  if (options.onDevice) root.append(followOwnPhoto(mixture, set, options, signal));

  return () => {
    drawPicker();
    starts.photo.hidden = !mixture.photo;
    faces.classList.toggle("ef-idle", mixture.start !== "face");
    for (const [name, choice] of Object.entries(starts)) {
      choice.ariaPressed = mixture.start.startsWith(name);
    }
  };
}
