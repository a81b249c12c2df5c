// Makes the page's set the one on show. The face carries over, and so does a k that was chosen.

import { showSet, view } from "../view.js";

/**
 * @typedef {object} Options
 * @property {boolean} [outside]
 * @property {number} defaultK
 * @property {number | null} [depth]
 * @property {number} [face]
 * @property {number} k
 */

/** @type {Part<Options>} */
export default function ({ set, options }) {
  const outside = Boolean(options.outside);
  const untouched = view.set && view.k === Math.min(view.defaultK, view.set.rank);
  const newPage = view.defaultK !== options.defaultK;
  view.defaultK = options.defaultK;
  view.depth = options.depth ?? Infinity;
  if (!view.set) showSet(set, options.face, options.k, outside);
  else showSet(set, view.index, untouched && newPage ? options.defaultK : view.wantedK, outside);
}
