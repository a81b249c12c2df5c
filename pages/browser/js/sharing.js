// Save or share: a square card or a short loop, through the share sheet where there is one.

import { credit, FONT, wrapped } from "./captions.js";
import { button, dropDown, el, save } from "./dom.js";

const SIDE = 1080;
const MARGIN = 48;
const GAP = 24;
const TALLEST = 760;
const MOVING = 3000; // ms
const RESTING = 1000; // ms
const FILMS = ["video/mp4;codecs=avc1", "video/webm"];

/**
 * `scene(progress)` gives { pictures, caption }: canvases to stand side by side, and a sentence.
 * The card shows progress 1, and the loop runs up to it from 0.
 */
export function shareMenu(scene, name, signal) {
  const canvas = el("canvas", { width: SIDE, height: SIDE });
  const canShare = (file) => navigator.canShare?.({ files: [file] });
  const hand = (file) => {
    menu.open = false;
    if (!canShare(file)) return save(file, file.name);
    const unlessCancelled = (error) => error.name === "AbortError" || save(file, file.name);
    navigator.share({ files: [file] }).catch(unlessCancelled);
  };
  const card = button("Square card", () => {
    draw(canvas, scene(1));
    canvas.toBlob((png) => hand(new File([png], `${name}.png`, { type: png.type })));
  });

  let film = null; // A share sheet opens only at once after a press, so that takes a second one.
  const loop = button("Short loop", async () => {
    if (film) return hand(film);
    loop.textContent = "Recording…";
    loop.disabled = true;
    film = await record(canvas, scene, name);
    loop.textContent = "Share the loop";
    loop.disabled = false;
    if (!canShare(film)) hand(film);
  });
  loop.hidden = !globalThis.MediaRecorder;
  const menu = dropDown("Save or share", signal, card, loop);
  menu.firstChild.classList.add("ef-primary");
  menu.ontoggle = () => {
    if (!loop.disabled) [film, loop.textContent] = [null, "Short loop"];
  };
  return menu;
}

function draw(canvas, { pictures, caption }) {
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, SIDE, SIDE);
  const { width, height } = pictures[0];
  const count = pictures.length;
  const across = (SIDE - 2 * MARGIN - GAP * (count - 1)) / count;
  const scale = Math.min(across / width, TALLEST / height);
  const step = scale * width + GAP;
  const top = MARGIN + (TALLEST - scale * height) / 2;
  context.imageSmoothingQuality = "high";
  context.imageSmoothingEnabled = !pictures[0].classList.contains("ef-blocky");
  for (const [i, picture] of pictures.entries()) {
    const left = (SIDE - count * step + GAP) / 2 + i * step;
    context.drawImage(picture, left, top, scale * width, scale * height);
  }
  const write = (text, size, colour, firstLine) => {
    Object.assign(context, { font: `${size}px ${FONT}`, fillStyle: colour, textAlign: "center" });
    const lines = wrapped(text, context.font, SIDE - 2 * MARGIN);
    for (const [i, line] of lines.entries())
      context.fillText(line, SIDE / 2, firstLine(lines.length) + 1.25 * size * i);
  };
  write(caption, 46, "#222", () => top + scale * height + 72);
  write(`${credit(canvas)} Made with Eigenfaces.`, 21, "#666", (lines) => SIDE - 26 * lines);
}

async function record(canvas, scene, name) {
  const mimeType = FILMS.find((each) => MediaRecorder.isTypeSupported(each)) ?? "video/mp4";
  const [type] = mimeType.split(";");
  draw(canvas, scene(0));
  const recorder = new MediaRecorder(canvas.captureStream(30), { mimeType });
  const recorded = new Promise((done) => (recorder.ondataavailable = ({ data }) => done(data)));
  recorder.start();
  for (let began = performance.now(), time = 0; time < MOVING + RESTING; ) {
    draw(canvas, scene(Math.min(1, time / MOVING)));
    await new Promise((next) => setTimeout(next, 30));
    time = performance.now() - began;
  }
  recorder.stop();
  return new File([await recorded], `${name}.${type.split("/")[1]}`, { type });
}
