// Keeps the visitor's own photo. It stays in this tab: in memory, and for a reload, in
// `sessionStorage`.

import { recall, remember } from "../tab-storage.js";
import { base64Of, drawnWithin, unpacked } from "./photo.js";

const PHOTO_KEY = "eigenfaces-photo";
const SEEN_KEY = "eigenfaces-photo-seen"; // when the tab was last open
const STORED_SIDE = 1280;
const STORED_QUALITY = 0.92;
// A browser gives a closed tab its storage back if the tab is opened again, even days later.
const CLOSED_FOR = 180_000; // ms
const NOTE_EVERY = 15_000; // ms, in case the tab ends without a word
const ENCODE_AFTER = 200; // ms, so that the face is on screen first

const changes = new EventTarget();
let photo = /** @type {import("./photo.js").Photo | null} */ (null);
let jpeg = "";

/** This settles when the photo from before a reload is back, or when there was none. */
export const restored = restore();

export const ownPhoto = () => photo;

/** Calls `listener` whenever another photo is given, or the photo is forgotten. */
export function onOwnPhoto(listener, signal) {
  changes.addEventListener("change", () => listener(), { signal });
}

export function setOwnPhoto(another) {
  photo = another;
  jpeg = "";
  store();
  changes.dispatchEvent(new Event("change"));
  setTimeout(encode, ENCODE_AFTER);
}

function encode() {
  if (!photo || jpeg) return;
  jpeg = base64Of(drawnWithin(photo.image, STORED_SIDE), "image/jpeg", STORED_QUALITY);
  store();
}

export const forget = () => setOwnPhoto(null);

/** Writes the photo to the tab's storage as it now is, with its placement. */
export function store() {
  remember(PHOTO_KEY, jpeg ? { ...photo, image: undefined, jpeg } : null);
  noteTheTime();
}

function noteTheTime() {
  remember(SEEN_KEY, jpeg ? Date.now() : null);
}
setInterval(noteTheTime, NOTE_EVERY);
addEventListener("pagehide", encode);
addEventListener("pagehide", store);

async function restore() {
  const isFresh = Date.now() - recall(SEEN_KEY) <= CLOSED_FOR;
  const stored = isFresh ? recall(PHOTO_KEY) : null;
  photo = stored && (await unpacked(stored).catch(() => null));
  jpeg = photo ? stored.jpeg : "";
  store();
}
