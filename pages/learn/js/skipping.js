// Holds the number of first eigenfaces that are left out, which two labs share, and makes its
// slider.

import { range, sharedState } from "../../browser/js/controls.js";
import { keepInLink } from "../../browser/js/view.js";

/** @typedef {{ skip: number, usual: number, most: number }} SkipOptions */

/**
 * Returns the shared choice, and a slider whose `update()` shows that choice.
 * @param {SkipOptions} options
 */
export function skipping({ skip, usual, most }, signal) {
  const chosen = sharedState("skip", { skip });
  keepInLink(() => ({ skip: chosen.skip === usual ? null : chosen.skip }), signal);
  const limits = { min: 0, max: most };
  const slider = range("Eigenfaces left out", limits, (value) => chosen.change({ skip: value }));
  const update = () => slider.show(chosen.skip, `Leave out ${chosen.skip}`);
  return { chosen, slider, update };
}
