// The face at one place of a map, and the photo that lies there, if there is one.

import { el, figure, number, setText, unbroken } from "../dom.js";
import { Picture, thumbnail } from "../paint.js";
import { onChange } from "../view.js";
import { faceAt } from "./axis-ends.js";

/** Fill `root`, and return `show(axes, place, index of the photo or undefined)`. */
export function pointerFace(root, set) {
  const title = set.say("Face at the pointer");
  const picture = new Picture(set, "Face at the pointer");
  const sum = el("small");
  const photo = el("div");
  const name = el("b");
  const about = el("small");
  const hint = set.say("Point at a photo to see it here.");
  root.classList.add("ef-pointer-face");
  root.append(figure(picture.canvas, el("b", {}, title), sum), figure(photo, name, about));
  root.dataset.caption = set.say("A place in face space, and the photo there");

  const showPhoto = onChange((index) => {
    const isPhoto = index !== undefined;
    const labels = Object.entries(set.labels).map(
      ([label, values]) => `${label}: ${values[index]}`,
    );
    photo.replaceChildren(
      isPhoto ? thumbnail(set, index) : el("small", { class: "ef-no-photo" }, hint),
    );
    setText(name, isPhoto ? set.nameOf(index) : "");
    setText(about, isPhoto ? labels.join(", ") : "");
  });
  const showFace = onChange((axes, place, _arrived) => {
    const pixels = faceAt(set, axes, place);
    picture.levels(pixels ?? set.mean).classList.toggle("ef-stale", !pixels);
    const term = (weight, i) =>
      `${weight < 0 ? "−" : "+"} ${number(Math.abs(weight))} × eigenface ${axes[i]}`;
    setText(sum, set.say(`mean ${place.map(term).map(unbroken).join(" ")}`));
  });
  return (axes, place, index) => {
    showFace(axes, place, set.codes.length >= Math.max(...axes));
    showPhoto(index);
  };
}
