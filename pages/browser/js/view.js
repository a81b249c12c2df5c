// Holds what every part looks at: one set, one face of it, and k.

import { waitVisibly } from "./delays.js";

export const view = {
  set: /** @type {DataSet} */ (null),
  face: /** @type {Face} */ (null), // stays until the next one has arrived
  index: 0, // of the chosen face in the set
  k: 0,
  wantedK: 0, // comes back after a set whose rank is too low for it
  defaultK: 0,
  depth: Infinity, // how many eigenfaces the page needs for a face of the set
  outside: false, // whether the face is from outside the set; `index` then waits for other pages
  photo: null, // that an outside face was cut from
  linked: new Set(), // of functions that give what else the address bar should hold
};

const listeners = new Set();
let shownIndex = 0; // of `view.face`
let wantedIndex = 0;

/** Calls `draw(view)` now and after every change, while `set` (if given) is the one on show. */
export function watch(draw, set, signal) {
  const listener = () => {
    if (!set || (view.set === set && view.face)) draw(view);
  };
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
  listener();
}

/** Puts the values of `get()` that are not null into the link, until `signal` aborts. */
export function keepInLink(get, signal) {
  view.linked.add(get);
  queueMicrotask(redraw); // the link may have been written already
  signal.addEventListener("abort", () => view.linked.delete(get));
}

export function redraw() {
  for (const listener of listeners) listener();
}

/** Makes this the set on show. With `outside`, another part supplies the face. */
export function showSet(set, index, k, outside = false) {
  if (view.set !== set) view.set?.rest();
  if (view.set !== set || view.outside !== outside) view.face = null;
  Object.assign(view, { set, k: Math.min(k, set.rank), wantedK: k, outside });
  set.onProgress = redraw;
  if (view.outside) {
    set.want(view.k);
    redraw();
  } else {
    chooseFace(index < set.count ? index : 0);
  }
}

export function setK(k) {
  const allowed = Math.max(0, Math.min(Math.round(k), view.set.rank));
  if (allowed === view.k) return;
  view.k = view.wantedK = allowed;
  if (view.outside) view.set.want(allowed);
  redraw();
}

export async function chooseFace(index) {
  const { set } = view;
  if (view.outside) return;
  view.index = wantedIndex = index;
  redraw();
  const isWanted = () => view.set === set && wantedIndex === index && !view.outside;
  // Or the last person's pictures would stand under the new name.
  const backToShown = () => {
    if (!view.face || !isWanted()) return;
    view.index = shownIndex;
    redraw();
  };
  const face = await waitVisibly(view, set.nameOf(index), set.face(index), backToShown);
  if (!isWanted()) return;
  view.face = face;
  view.index = shownIndex = index;
  redraw();
  set.want(view.depth);
}

/** Wraps a drawing step so that it runs only when one of its arguments has changed. */
export function onChange(step) {
  let last = null;
  return (...values) => {
    if (last?.every((value, i) => value === values[i])) return;
    last = values;
    step(...values);
  };
}
