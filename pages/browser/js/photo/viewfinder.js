// Shows the camera's picture with the face outlined, and the button that freezes one frame.

import { Camera } from "../camera.js";
import { checkbox } from "../controls.js";
import { button, el, figure, setText } from "../dom.js";
import { startFinder } from "../finder/remote.js";
import { drawn } from "./photo.js";
import { photoOf } from "./reading.js";

const GUIDE_SHARE = 0.42; // of the frame's shorter side
const WORDS = {
  starting: "Starting the camera…",
  looking: "No face yet: look at the camera, or fit the guide.",
  lost: "Your face is out of view. Looking for it…",
};

/**
 * Shows the camera and follows the face. `onFace` gets the cut of each frame. `onFreeze` gets a
 * frame as a photo, and the placement that was outlined in it.
 * @param {Pick<Given<OnDevice & Viewing>, "root" | "options" | "signal">} given
 */
export function viewfinder({ root, options, signal }, onFreeze, onFace = (_cut) => {}) {
  root.classList.add("ef-camera");
  root.dataset.noFigure = "";
  const video = Object.assign(el("video", { "aria-label": "Camera", playsinline: "" }), {
    muted: true,
  });
  const outline = el("i", { class: "ef-outline", hidden: "" });
  const screen = el("div", { class: "ef-viewfinder" }, video, outline);
  const status = el("small", { role: "status" }, WORDS.starting);
  const problem = el("p", { role: "status" });
  // They take turns, so that the frame of `latest` is kept while the next one is searched.
  const canvases = [el("canvas"), el("canvas")];
  let [latest, hasFound, painting] = [null, false, 0];

  const camera = new Camera(video, signal, (reason) => {
    root.parentElement.classList.toggle("ef-mirrored", camera.isMirrored);
    problem.textContent = reason;
    [trouble.hidden, again.hidden] = [!reason, !navigator.mediaDevices];
    other.hidden = Boolean(reason) || !camera.hasAnother;
    if (reason)
      [freeze.disabled, outline.hidden, status.textContent] = [true, true, "The camera is off."];
    else finder.then((ask) => camera.eachFrame(() => follow(ask)));
  });
  const freeze = button(options.freeze, freezeFrame, {
    class: "ef-button ef-primary",
    disabled: "",
  });
  const other = button(
    "Other camera",
    () => camera.start(camera.facing === "user" ? "environment" : "user"),
    { hidden: "" },
  );
  const again = button("Start the camera", () => camera.start());
  const trouble = el("div", { class: "ef-trouble", hidden: "" }, problem, again);
  root.append(
    figure(el("div", { class: "ef-stage" }, screen), el("b", {}, "Camera"), status),
    el("div", { class: "ef-tools" }, freeze, other),
    trouble,
  );
  const finder = startFinder(options.finder, signal);
  finder.catch((error) => camera.stop(error.message));
  camera.start();

  async function follow(ask) {
    const { videoWidth: width, videoHeight: height } = video;
    if (!width || !camera.isOn) return;
    const canvas = canvases.find((each) => each !== latest?.canvas);
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      screen.style.setProperty("--shape", width / height);
    }
    context.drawImage(video, 0, 0);
    const guide = [width / 2, height / 2, GUIDE_SHARE * Math.min(width, height), 0];
    const image = { data: context.getImageData(0, 0, width, height).data, width, height };
    const found = await ask("follow", [image, guide, options.frame]);
    if (!camera.isOn) return;
    latest = { ...found, canvas, placement: found.face ?? guide };
    hasFound ||= Boolean(found.face);
    setText(status, found.face ? options.hint : WORDS[hasFound ? "lost" : "looking"]);
    freeze.disabled = Boolean(options.needsFace) && !found.face;
    // Later, so that the finder has the next frame while this one is painted.
    cancelAnimationFrame(painting);
    painting = requestAnimationFrame(() => {
      if (camera.isOn) showOutline(latest.placement, width, height);
      onFace(latest);
    });
  }

  function showOutline([x, y, across, angle], width, height) {
    const [w, h] = options.frame.oval.map((half) => 2 * half * across);
    const shares = [x / width, y / height, w / width, h / height].map((share) => `${100 * share}%`);
    const [left, top, ...size] = shares;
    Object.assign(outline.style, {
      left,
      top,
      width: size[0],
      height: size[1],
      rotate: `${angle}deg`,
    });
    outline.classList.toggle("ef-guide", !latest.face);
    outline.hidden = false;
  }

  async function freezeFrame() {
    const { canvas, placement } = latest;
    if (!options.staysOn) camera.stop();
    freeze.disabled = true;
    status.textContent = "Keeping this frame…";
    try {
      const photo = await photoOf(drawn(canvas, canvas.width, canvas.height), options);
      if (!signal.aborted) onFreeze(photo, placement);
    } catch (error) {
      camera.stop(error.message);
    }
  }
}

/** Chooses the photo's face that is nearest to the outline, which lags behind on a slow device. */
export function atOutline(photo, outline) {
  const distance = ([x, y]) => Math.hypot(x - outline[0], y - outline[1]);
  const [nearest] = photo.faces.toSorted((a, b) => distance(a) - distance(b));
  return { ...photo, byHand: nearest ?? outline };
}

/**
 * Makes a switch, and a place where it shows a small viewfinder until a frame is frozen.
 * @param {OnDevice & Viewing} options
 */
export function cameraSwitch(options, signal, onFreeze) {
  const place = el("div", { class: "ef-small-camera" });
  let running = null;
  const toggle = checkbox("Mirror", (on) => {
    if (!on) return switchOff();
    running = new AbortController();
    const root = place.appendChild(el("div"));
    viewfinder({ root, options, signal: running.signal }, (photo, outline) => {
      if (!options.staysOn) switchOff();
      onFreeze(atOutline(photo, outline));
    });
  });
  toggle.title = "Starts the camera. Its picture stays on this device.";
  function switchOff() {
    toggle.show(false);
    running?.abort();
    place.replaceChildren();
  }
  signal.addEventListener("abort", switchOff);
  return { toggle, place, switchOff };
}
