// Rebuilds the face at one place of a map, and shows the photo that lies there, if there is one.

import { el, figure, number, setText, unbroken } from "../dom.js";
import { blankPicture, Picture } from "../paint.js";
import { onChange } from "../view.js";
import { faceAt } from "./axis-ends.js";

/** Fill `root`, and return `show(axes, place, index of the photo or undefined)`. */
export function pointerFace(root, set) {
  const title = set.say("Face at the pointer");
  const picture = new Picture(set, "Face at the pointer");
  const sum = el("small");
  const { width, height } = set.sheets;
  const photo = blankPicture(width, height, "");
  const name = el("b");
  const about = el("small");
  const hint = el("small", { class: "ef-no-photo" }, set.say("Point at a photo to see it here."));
  const photoOrHint = el("div", { class: "ef-stacked" }, photo, hint);
  root.classList.add("ef-pointer-face");
  root.append(
    figure(picture.canvas, el("div", {}, el("b", {}, title), sum)),
    figure(photoOrHint, el("div", {}, name, about)),
  );
  root.dataset.caption = set.say("A place in face space, and the photo there");

  // No element or text node comes or goes here: that would make the browser restyle the whole page.
  let wanted = null;
  const showPhoto = onChange(async (index) => {
    wanted = index;
    const isPhoto = index !== undefined;
    const labels = Object.entries(set.labels).map(
      ([label, values]) => `${label}: ${values[index]}`,
    );
    photo.style.visibility = isPhoto ? "" : "hidden";
    hint.style.visibility = isPhoto ? "hidden" : "";
    setText(name, isPhoto ? set.nameOf(index) : " ");
    setText(about, (isPhoto && labels.join(", ")) || " ");
    if (!isPhoto) return;
    photo.ariaLabel = set.nameOf(index);
    const context = photo.getContext("2d");
    context.clearRect(0, 0, width, height);
    const source = await set.thumbnail(index);
    if (index === wanted) context.drawImage(...source, 0, 0, width, height);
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
