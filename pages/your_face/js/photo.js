// Lets the visitor choose among the faces in their photo, or place one by hand.

import { button, el, figure } from "../../browser/js/dom.js";
import { ownPhoto, store } from "../../browser/js/photo/own.js";
import { nextFace, sameFace } from "../../browser/js/photo/photo.js";
import { onChange, redraw, view } from "../../browser/js/view.js";
import { listenForGestures, moved } from "./gestures.js";
import { drawCloseUp, drawWhole, GUIDE_SHARE } from "./photo-canvas.js";

const MEASURE_AFTER = 120; // ms without movement

/** @type {Part<{ oval: number[] }>} */
export default function ({ root, options: { oval }, signal }) {
  let photo, placement, toPhoto;
  let adjusting = false;
  let timer = null; // runs while the photo is ahead of the face that was cut from it

  root.dataset.noFigure = "";
  const canvas = el("canvas", { class: "ef-picture", role: "img", "aria-label": "Photo" });
  const adjust = button("Adjust", () => show({ adjust: !adjusting }));
  const next = button("Next face", () => place(nextFace(photo, placement)));
  const zoom = range("Zoom", -1, 4, (value) => {
    place(placement.with(2, Math.min(photo.width, photo.height) / Math.exp(value)));
  });
  const turn = range("Turn", -180, 180, (value) => place(placement.with(3, -value)));
  const automatic = button("Back to automatic", () => {
    place(photo.faces.find((face) => sameFace(face, placement)) ?? photo.faces[0]);
  });
  const hint = el("small", {}, "Drag the photo until eyes and mouth meet the guide.");
  const tools = el("div", { class: "ef-tools" }, hint, zoom.label, turn.label, automatic);
  root.append(figure(canvas, el("b", {}, "Photo"), adjust, next), tools);

  function place(target) {
    const [x, y, width, angle] = target;
    const within = (value, low, high) => Math.max(low, Math.min(value, high));
    const widest = 4 * Math.max(photo.width, photo.height);
    placement = [
      within(x, 0, photo.width),
      within(y, 0, photo.height),
      within(width, 1, widest),
      angle,
    ];
    clearTimeout(timer);
    timer = setTimeout(settle, MEASURE_AFTER);
    show();
  }

  function settle() {
    timer = null;
    photo.byHand = placement;
    if (photo === ownPhoto()) store();
    redraw();
  }

  function show({ adjust: wanted = adjusting } = {}) {
    if (!photo || !canvas.clientWidth) return;
    adjusting = wanted && placement !== null;
    root.classList.toggle("ef-adjusting", adjusting);
    canvas.tabIndex = adjusting ? 0 : -1;
    adjust.textContent = adjusting ? "Done" : "Adjust";
    adjust.hidden = !placement;
    next.hidden = !placement || photo.faces.length < 2;
    automatic.hidden = !photo.faces.length;
    tools.hidden = !adjusting;
    if (adjusting) {
      zoom.input.value = Math.log(Math.min(photo.width, photo.height) / placement[2]);
      turn.input.value = -placement[3];
      drawCloseUp(canvas, photo, placement, oval);
    } else {
      toPhoto = drawWhole(canvas, photo, placement, oval);
    }
    canvas.setAttribute("aria-description", placement ? inWords(placement) : "");
  }

  const guideWidth = () => (adjusting ? GUIDE_SHARE * canvas.clientWidth : 0);
  listenForGestures(canvas, guideWidth, (change) => place(moved(placement, change)));
  canvas.onclick = ({ offsetX, offsetY }) => {
    if (adjusting || !placement) return;
    const { x, y } = toPhoto(offsetX, offsetY);
    const face = photo.faces.find((face) => sameFace(face, [x, y]));
    if (face) place(face);
  };

  const observer = new ResizeObserver(() => show());
  observer.observe(canvas);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(timer);
  });

  const update = onChange((face, shown) => {
    if (!shown) return;
    const isFresh = shown !== photo;
    if (isFresh) {
      clearTimeout(timer);
      timer = null;
    }
    photo = shown;
    if (!timer) placement = face.placement;
    show(isFresh ? { adjust: !photo.faces.length } : {});
  });
  return () => update(view.face, view.photo);
}

function range(name, min, max, onInput) {
  const input = el("input", { type: "range", min, max, step: (max - min) / 360 });
  input.oninput = () => onInput(input.valueAsNumber);
  return { input, label: el("label", {}, name, input) };
}

function inWords(placement) {
  const [x, y, width, angle] = placement.map(Math.round);
  return `The face is at column ${x}, row ${y}, ${width} pixels wide and turned by ${angle} degrees.`;
}
