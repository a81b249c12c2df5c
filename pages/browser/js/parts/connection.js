// Makes the page's set the one on show. The face carries over, and so does a k that was chosen.

import { readFace } from "../face-set.js";
import { showSet, view } from "../view.js";

/** @type {Part} */
export default function ({ set, options }) {
  const outside = options.outsideFace && readFace(options.outsideFace);
  const untouched = view.set && view.k === Math.min(view.defaultK, view.set.rank);
  const newPage = view.defaultK !== options.defaultK;
  view.defaultK = options.defaultK;
  if (!view.set) showSet(set, options.face, options.k, outside);
  else showSet(set, view.index, untouched && newPage ? options.defaultK : view.wantedK, outside);
}
