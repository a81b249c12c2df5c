// The camera's picture with the face outlined, and the button that sends one frame.

import { Camera } from "../camera.js";
import { button, el, figure, setText } from "../dom.js";
import { startFinder } from "../finder/remote.js";

const GUIDE_SHARE = 0.42; // of the frame's shorter side
const WORDS = {
  starting: "Starting the camera…",
  looking: "No face yet: look at the camera, or fit the guide.",
  lost: "Lost you. Looking again…",
};

/** `onFace` is told of each frame's cut. With the option `staysOn`, more frames can be sent. */
export default function ({ root, options, signal, send }, onFace = (_cut) => {}) {
  root.classList.add("ef-camera");
  root.dataset.noFigure = "";
  const video = Object.assign(el("video", { "aria-label": "Camera", playsinline: "" }), {
    muted: true,
  });
  const outline = el("i", { class: "ef-outline", hidden: "" });
  const screen = el("div", { class: "ef-screen" }, video, outline);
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
  const freeze = button(options.freeze, sendFrame, {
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
  finder.catch(() => camera.stop("The face finder could not be loaded. Reload the page."));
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
    const found = await ask(
      "follow",
      { data: context.getImageData(0, 0, width, height).data, width, height },
      guide,
      options.frame,
    );
    if (!camera.isOn) return;
    latest = { ...found, canvas, placement: found.face ?? guide };
    hasFound ||= Boolean(found.face);
    setText(status, found.face ? options.hint : WORDS[hasFound ? "lost" : "looking"]);
    freeze.disabled = false;
    // Later, so that the finder has the next frame while this one is painted.
    cancelAnimationFrame(painting);
    painting = requestAnimationFrame(() => {
      if (camera.isOn) showOutline(latest.placement, width, height);
      onFace(latest);
    });
  }

  function showOutline([x, y, across, angle], width, height) {
    const [w, h] = options.oval.map((half) => 2 * half * across);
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

  function sendFrame() {
    if (!options.staysOn) camera.stop();
    freeze.disabled = true;
    status.textContent = "Keeping this frame…";
    send("frozen", {
      jpeg: latest.canvas.toDataURL("image/jpeg", 0.95).split(",")[1],
      placement: latest.placement,
    });
  }
}
