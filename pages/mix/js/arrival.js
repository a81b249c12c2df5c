// Decides whether the visitor's photo becomes the start of the mixture.
// A link always wins over a photo that the tab held before: it may be on a projector.

import { onOwnPhoto } from "../../browser/js/photo/own.js";
import { recall, remember } from "../../browser/js/tab-storage.js";

const STORED_AS = "eigenfaces-photo-mix"; // the address under which the photo was last on show

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const link = new URL(arrival?.name ?? location.href);
// The address of a mix with a photo holds nothing of that photo, so it looks like anybody's link.
const isOwnView = arrival?.type !== "navigate" && recall(STORED_AS) === link.href;
let showsLink = link.pathname === location.pathname && Boolean(link.search) && !isOwnView;
onOwnPhoto(() => (showsLink = false));

export const mayStartFromPhoto = () => !showsLink;

/** Note, as the tab leaves or reloads the page, whether the mixture starts from the photo. */
export function noteOnLeaving(mixture, signal) {
  const note = () => remember(STORED_AS, mixture.start === "photo" ? location.href : null);
  addEventListener("pagehide", note, { signal });
}
