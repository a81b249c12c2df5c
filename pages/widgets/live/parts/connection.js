// Makes the page's set the one on show. The face and k carry over from the last one.

import { showSet, view } from "../view.js";

export default function ({ set, options }) {
  view.defaultK = options.defaultK;
  if (view.set) showSet(set, view.index, view.k);
  else showSet(set, options.face, options.k);
}
