// Turns mouse, finger and keyboard on a map into pointing, choosing, zooming and panning.

import { scroller } from "../internals.js";

const TAP = 5; // pixels, which a press may move and still be a click
const KEY_STEP = 10; // pixels
const WHEEL = 0.002; // of the zoom's logarithm, for each pixel of scrolling
export const ZOOM_STEP = 1.6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };

/**
 * Connects mouse, touch and keys to a map. A spot is [x, y] in the pixels of `area`. The `map` has
 * `isZoomed()`, `lastSpot()`, `point(spot or null)`, `choose()`, `zoom(factor, spot)`, `pan([dx,
 * dy])` and `say()`.
 */
export function listenTo(area, map) {
  const spotOf = ({ clientX, clientY }) => {
    const { left, top } = area.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const pressed = new Map(); // each finger's last spot
  let travelled = 0;

  area.onpointerdown = (event) => {
    if (event.target.closest("button")) return;
    area.setPointerCapture(event.pointerId);
    travelled = pressed.size ? Infinity : 0;
    pressed.set(event.pointerId, spotOf(event));
    map.point(spotOf(event));
  };
  area.onpointermove = (event) => {
    const spot = spotOf(event);
    const last = pressed.get(event.pointerId);
    if (!last) return map.point(spot);
    const [, other] = [...pressed].find(([id]) => id !== event.pointerId) ?? [];
    pressed.set(event.pointerId, spot);
    travelled += apart(spot, last);
    if (other) map.zoom(apart(spot, other) / apart(last, other), other);
    else if (map.isZoomed()) map.pan([spot[0] - last[0], spot[1] - last[1]]);
    else map.point(spot);
  };
  area.onpointerup = (event) => {
    if (pressed.delete(event.pointerId) && travelled < TAP) map.choose();
  };
  area.onpointercancel = (event) => pressed.delete(event.pointerId);
  // A finger leaves at the end of every touch, and what it pointed at should stay.
  area.onpointerleave = (event) => event.pointerType !== "touch" && map.point(null);
  area.onblur = () => map.point(null);
  area.ondblclick = (event) =>
    !event.target.closest("button") && map.zoom(ZOOM_STEP, spotOf(event));

  function onWheel(event) {
    // While the whole map is shown, the wheel scrolls the page as far as that goes.
    const canScroll = event.deltaY > 0 || scroller().scrollTop > 0;
    if (!event.ctrlKey && !map.isZoomed() && canScroll) return;
    event.preventDefault();
    const pixels = event.deltaMode ? 30 * event.deltaY : event.deltaY;
    map.zoom(Math.exp(-WHEEL * (event.ctrlKey ? 4 : 1) * pixels), spotOf(event));
  }
  area.addEventListener("wheel", onWheel, { passive: false });

  area.onkeydown = (event) => {
    if (event.target !== area || event.altKey || event.metaKey || event.ctrlKey) return;
    const from = map.lastSpot();
    if (event.key in ARROWS) {
      const step = (event.shiftKey ? 4 : 1) * KEY_STEP;
      const wanted = from.map((at, axis) => at + step * ARROWS[event.key][axis]);
      const sides = [area.clientWidth, area.clientHeight];
      const inside = wanted.map((at, axis) => Math.max(0, Math.min(at, sides[axis])));
      if (apart(inside, wanted)) map.pan(inside.map((at, axis) => at - wanted[axis]));
      map.point(inside);
      map.say();
    } else if (event.key in ZOOM_KEYS) map.zoom(ZOOM_KEYS[event.key], from);
    else if (event.key === "Enter" || event.key === " ") map.choose();
    else return;
    event.preventDefault();
  };
}

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
