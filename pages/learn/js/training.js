// Shows the autoencoder as it learns: its decoder's faces above the eigenfaces, and its error.

import { legend, toolbar } from "../../browser/js/controls.js";
import { button, el, fixed } from "../../browser/js/dom.js";
import { Picture } from "../../browser/js/paint.js";
import { Plane } from "../../browser/js/plane.js";
import { addAll, eigenface } from "../../browser/js/rebuild.js";
import { onChange } from "../../browser/js/view.js";
import { Autoencoder } from "./autoencoder.js";
import { formula } from "./formula.js";

const STEPS = 3000;
const SECONDS = 6; // for all of them, of which the early ones go slowly enough to watch
const KEY = "Red is positive, blue negative.";
const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** @type {Part<{ variances: number[], beyond: number, narrow: number, formula: string }>} */
export default function ({
  root,
  set,
  options: { variances, beyond, narrow, formula: text },
  signal,
}) {
  const perPixel = (error) => Math.sqrt(error + beyond);
  const best = perPixel(total(variances.slice(narrow)));
  const worst = perPixel(total(variances));
  const named = (name) =>
    Array.from({ length: narrow }, (_, i) => new Picture(set, set.say(`${name} ${i + 1}`)));
  const [learnt, right] = [named("The decoder’s face"), named("eigenface")];
  const row = (title, pictures) => [
    el("b", { class: "ef-side" }, title),
    ...pictures.map(({ canvas }) => canvas),
  ];
  const margin = 0.12 * (worst - best);
  const curve = new Plane({
    x: [0, Math.log10(STEPS)],
    y: [best - margin, worst + margin],
    aspect: 1.25,
    label: "The error as it learns",
    titles: ["steps", "error"],
  });
  curve.xTicks = [];
  const player = button("", () => (frame === null ? play() : stop()));
  const another = button("New start", () => {
    begin(Math.floor(Math.random() * 1e6));
    play();
  });
  const faces = el("div", { class: "ef-learnt" }, ...row("Learnt", learnt), ...row("PCA", right));
  const key = legend(["main", "Autoencoder"], ["other", "PCA"]);
  root.append(
    el("div", { class: "ef-training-top" }, faces, curve.element),
    toolbar(player, another, el("small", {}, set.isColour ? set.aboutGrey : KEY), key),
  );
  const show = formula(root, text);

  let network = null;
  let errors = [];
  let frame = null;
  function begin(seed) {
    stop();
    network = new Autoencoder(variances, narrow, seed);
    errors = [perPixel(network.error)];
    draw();
  }
  function stop() {
    cancelAnimationFrame(frame);
    frame = null;
    player.textContent = "Train";
    player.disabled = network?.steps === STEPS;
  }
  function play() {
    player.textContent = "Pause";
    player.disabled = false;
    const begun =
      performance.now() - 1000 * SECONDS * (Math.log(network.steps || 1) / Math.log(STEPS));
    (function advance() {
      const due = Math.min(STEPS, STEPS ** ((performance.now() - begun) / (1000 * SECONDS)));
      while (network.steps < Math.floor(due)) {
        network.step();
        errors.push(perPixel(network.error));
      }
      draw();
      if (network.steps === STEPS) stop();
      else frame = requestAnimationFrame(advance);
    })();
  }

  function draw() {
    const arrived = Math.min(variances.length, set.codes.length);
    for (const [h, amounts] of network.decoder.entries()) {
      const pixels = new Float64Array(set.mean.length);
      const length = Math.hypot(...amounts);
      addAll(
        pixels,
        set,
        amounts.slice(0, arrived).map((amount, i) => [i, amount / length]),
      );
      learnt[h].signed(pixels, set.eigenfaceLimit);
      right[h].signed(eigenface(set, h), set.eigenfaceLimit);
    }
    faces.style.opacity = arrived < variances.length ? "0.5" : "";
    const points = errors.map((error, step) => [Math.log10(step || 1), error]);
    const ticks = [1, 10, 100, 1000].map((step) =>
      curve.text([Math.log10(step), curve.y[0]], step, "x-tick"),
    );
    curve.draw(curve.line([0, best], [1, 0], "other dashed"), curve.path(points, "main"), ticks);
    const [first, now] = [errors[0], errors.at(-1)].map((error) => fixed(error, 2));
    curve.describe(
      `The error has gone from ${first} to ${now} in ${network.steps} steps. PCA’s is ${fixed(best, 2)}.`,
    );
    show({
      step: fixed(network.steps, 0),
      error: now,
      best: fixed(best, 2),
      angle: `${fixed(network.angle, 1)}°`,
      nearest: `${fixed(total(network.anglesToEigenfaces) / narrow, 0)}°`,
    });
  }

  begin(1);
  signal.addEventListener("abort", stop);
  let waits = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const onArrival = onChange((arrived) => {
    draw();
    if (waits && arrived === variances.length && !network.steps) play();
    waits &&= arrived < variances.length;
  });
  return () => onArrival(Math.min(variances.length, set.codes.length));
}
