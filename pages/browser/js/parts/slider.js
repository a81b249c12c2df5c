// Shows the slider for k, its play button, and exact values under "More".

import { button, dropDown, el } from "../dom.js";
import { kAt, placeOf, shareOf, ticks } from "../k-axis.js";
import { chooseFace, onChange, setK, view } from "../view.js";

const KEY_STEPS = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};
const NEEDS_ARROWS = `input:not([type=checkbox]), select, textarea, dialog,
  [role=dialog], [role=listbox], [role=menu], [role=tablist]`;
const PLACES_PER_SECOND = 5;

/** @type {Part<{ takesArrows?: boolean }>} */
export default function ({ root, set, options, signal }) {
  const player = playButton(set, signal);
  const take = (k) => {
    player.stop();
    setK(k);
  };

  const step = (event) => {
    if (!(event.key in KEY_STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    take(view.k + KEY_STEPS[event.key]);
  };

  const range = el("input", {
    type: "range",
    min: 0,
    max: placeOf(set.rank),
    step: "any",
    "aria-label": set.say("k, the number of eigenfaces"),
    oninput: () => take(kAt(range.valueAsNumber)),
    onchange: () => (range.value = placeOf(view.k)),
    onkeydown: step,
  });
  // In a frame, the keys turn the slides.
  if (options.takesArrows && parent === window) {
    const stepFromAnywhere = (event) => {
      const isFree = !event.defaultPrevented && !event.target.closest(NEEDS_ARROWS);
      if (isFree && ["ArrowLeft", "ArrowRight"].includes(event.key)) step(event);
    };
    addEventListener("keydown", stepFromAnywhere, { signal });
  }
  const marks = ticks(set.rank).map((k) =>
    el("span", { style: `left: ${100 * shareOf(k, set.rank)}%`, onclick: () => take(k) }, k),
  );
  const value = el("b", { class: "ef-k" });
  const more = moreMenu(set, signal, take);
  root.append(
    player.element,
    value,
    el(
      "div",
      { class: "ef-track" },
      range,
      el("div", { class: "ef-ticks", "aria-hidden": true }, ...marks),
    ),
    more.element,
  );

  const show = onChange((k) => {
    if (Math.round(kAt(range.valueAsNumber)) !== k) range.value = placeOf(k);
    range.ariaValueText = `${k} of ${set.rank}`;
    value.textContent = `k = ${k}`;
    more.show(k);
  });
  return ({ k }) => show(k);
}

function playButton(set, signal) {
  let frame = null;
  const element = button("", () => (frame === null ? play() : stop()), {
    class: "ef-button ef-play",
    "aria-label": "Play",
  });
  function stop() {
    cancelAnimationFrame(frame);
    frame = null;
    element.ariaLabel = "Play";
  }
  function play() {
    const from = view.k === set.rank ? 0 : placeOf(view.k);
    const began = performance.now();
    element.ariaLabel = "Pause";
    (function advance() {
      setK(kAt(from + (PLACES_PER_SECOND * (performance.now() - began)) / 1000));
      if (view.k === set.rank) stop();
      else frame = requestAnimationFrame(advance);
    })();
  }
  signal.addEventListener("abort", stop);
  return { element, stop };
}

function moreMenu(set, signal, take) {
  const exact = el("input", { type: "number", min: 0, max: set.rank, class: "ef-field" });
  exact.onchange = () => {
    if (exact.value !== "") take(exact.valueAsNumber);
    exact.value = view.k;
  };

  const chooseByVariance = (percentage) =>
    take(set.kept.findIndex((share) => share >= percentage / 100));
  const variance = el("input", { inputmode: "decimal", placeholder: "95 %", class: "ef-field" });
  variance.oninput = () => variance.setCustomValidity("");
  variance.onchange = () => {
    const text = variance.value.replace("%", "").replace(",", ".").trim();
    if (text === "") return;
    if (Number(text) >= 0 && Number(text) <= 100) chooseByVariance(Number(text));
    else variance.setCustomValidity("Give a percentage from 0 to 100, such as 95 %.");
    variance.reportValidity();
  };

  const reset = () => {
    take(view.defaultK);
    chooseFace(0);
  };
  const element = dropDown(
    "More",
    signal,
    el("label", {}, set.say("Number of eigenfaces"), exact),
    el("label", {}, "Variance to keep", variance),
    el("div", {}, ...[50, 80, 90, 95, 99].map((p) => button(`${p} %`, () => chooseByVariance(p)))),
    button("Reset", reset),
  );
  return { element, show: (k) => (exact.value = k) };
}
