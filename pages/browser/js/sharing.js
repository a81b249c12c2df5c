// Saves or shares a square card or a short loop, through the share sheet where there is one.

import { credit, FONT, wrapped } from "./captions.js";
import { button, dropDown, el, save } from "./dom.js";
import { onOwnPhoto } from "./photo/own.js";

const SIDE = 1080;
const MARGIN = 48;
const GAP = 24;
const TALLEST = 700;
const CODE_SIDE = 170;
const MOVING = 3000; // ms
const RESTING = 1000; // ms
const FILMS = ["video/mp4;codecs=avc1", "video/webm"];

/**
 * Makes the menu that saves a card or a loop. `scene(progress)` gives { pictures, caption }:
 * canvases to stand side by side, and a sentence. The card shows progress 1, and the loop runs from
 * 0 to 1.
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
  let recording = null;
  const loop = button("Short loop", async () => {
    if (film) return hand(film);
    loop.textContent = "Recording…";
    loop.disabled = true;
    recording = new AbortController();
    film = await record(canvas, scene, name, recording.signal);
    loop.textContent = film ? "Share the loop" : "Short loop";
    loop.disabled = false;
    if (film && !canShare(film)) hand(film);
  });
  function discard() {
    recording?.abort();
    film = null;
    loop.textContent = "Short loop";
  }
  onOwnPhoto(discard, signal);
  signal.addEventListener("abort", discard);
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
  context.textAlign = "center";
  const lines = linesOf(context, caption, 46, SIDE - 2 * MARGIN);
  write(context, lines, "#222", [SIDE / 2, top + scale * height + 68], 58);
  drawFoot(canvas);
}

/** Draws the credit. On a site with a public address, it adds that address and its QR code. */
function drawFoot(canvas) {
  const context = canvas.getContext("2d");
  const invitation = document.querySelector("body > dialog .invitation");
  const width = SIDE - 2 * MARGIN - (invitation ? CODE_SIDE : 0);
  context.textAlign = "left";
  const credits = linesOf(context, credit(canvas), 20, width);
  const top = SIDE - 10 - 25 * credits.length;
  write(context, credits, "#666", [MARGIN, top], 25);
  const maker = invitation ? `Try it: ${invitation.textContent}` : "Made with Eigenfaces";
  context.font = `30px ${FONT}`;
  context.fillStyle = "#222";
  context.fillText(maker, MARGIN, top - 36, width);
  if (!invitation) return;
  const corner = SIDE - CODE_SIDE - MARGIN / 2;
  context.drawImage(invitation.querySelector("img"), corner, corner + 10, CODE_SIDE, CODE_SIDE);
}

function linesOf(context, text, size, width) {
  context.font = `${size}px ${FONT}`;
  return wrapped(text, context.font, width);
}

function write(context, lines, colour, [x, y], step) {
  context.fillStyle = colour;
  for (const [i, line] of lines.entries()) context.fillText(line, x, y + step * i);
}

/** Returns the film, or null if `signal` has aborted. */
async function record(canvas, scene, name, signal) {
  const mimeType = FILMS.find((each) => MediaRecorder.isTypeSupported(each)) ?? "video/mp4";
  const [type] = mimeType.split(";");
  draw(canvas, scene(0));
  const recorder = new MediaRecorder(canvas.captureStream(30), { mimeType });
  const recorded = new Promise((done) => (recorder.ondataavailable = ({ data }) => done(data)));
  recorder.start();
  for (let began = performance.now(), time = 0; time < MOVING + RESTING && !signal.aborted; ) {
    draw(canvas, scene(Math.min(1, time / MOVING)));
    await new Promise((next) => setTimeout(next, 30));
    time = performance.now() - began;
  }
  recorder.stop();
  const film = new File([await recorded], `${name}.${type.split("/")[1]}`, { type });
  return signal.aborted ? null : film;
}
