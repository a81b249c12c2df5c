// Follows one face from frame to frame. The refiner moves it in each frame, and the detector
// checks it in every fourth. A lost face is looked for where it last was, and in the whole frame a
// little at a time. Very small changes are followed only in part, which holds a still face steady.

import { inGrey } from "../paint.js";
import { completed, doubtOf, largestFirst, lit, search, searchIn } from "./finder.js";
import { apart, carried, UNIT, whole } from "./placement.js";
import { least, refine, refineAgain } from "./refiner.js";

const STEPS = 3; // of the refiner, in a frame
const FIRST_STEPS = 3; // from a detector's box
const CHECK_EVERY = 4; // frames
const PATIENCE = 4; // checks that may fail, as when a hand passes, before looking elsewhere
const HOLD = 0.6; // a misfit that needs no votes, for a face that has been followed here
// [longer side in pixels, tilt], in turn for as long as nothing is found.
const SEARCHES = [
  [160, 0],
  [280, 0],
  [160, -20],
  [160, 20],
];
const SEARCHED_A_FRAME = 90_000; // pixels. A whole search would hold the picture up for 0.1 s.
// Where a face that has just been lost is looked for first, and for how many frames.
const AROUND = { width: 140, height: 105, face: [70, 52.5, 32, 0] };
const AROUND_FRAMES = 150;
// Small enough for the refiner to take one sample a pixel.
const SURROUNDINGS = { width: 68, height: 72, face: [34, 36, 34, 0] };
// Where the detector looks for a face that is being followed: upright, and at a size that suits it.
const NEARBY = { width: 64, height: 64, face: [32, 32, 24, 0] };
const NEARBY_BOXES = [22, 44];
const MOST_GAIN = 4; // more would only show a webcam's noise
const WORKING_SIDE = 320; // pixels of the frame
const SMALLEST = 16; // pixels of a face in it
const CALM = 0.06; // face widths: a smaller change is followed only in part, as it may be noise

export class Follower {
  #face = null;
  #shown = null;
  #memory = {};
  #frames = 0;
  #failures = 0;
  #lastSeen = null; // { face, frame }
  #search = null;
  #searches = 0;

  /** Returns the face in the next frame, or null. */
  next(frame) {
    const image = lit(lighter(frame), MOST_GAIN);
    this.#frames++;
    if (this.#face) this.#face = this.#followed(image);
    if (!this.#face || this.#failures >= PATIENCE) {
      const boxes = this.#looksAround() ? this.#boxesAround(image) : this.#searchOn(image);
      const found = firstConfirmed(image, largestFirst(boxes).slice(0, 2));
      if (found) [this.#face, this.#failures, this.#memory] = [found.face, 0, {}];
    }
    if (this.#face && !this.#failures) {
      this.#lastSeen = { face: this.#face, frame: this.#frames };
      this.#search = null;
      this.#searches = 0;
    }
    this.#shown = this.#face && steadied(this.#shown ?? this.#face, this.#face);
    return this.#shown && carried(this.#shown, whole(image), whole(frame));
  }

  /**
   * Tells whether to search near the last face. That is done in every second frame, so that the
   * search of the whole picture goes on too.
   */
  #looksAround() {
    return this.#frames % 2 && this.#frames - this.#lastSeen?.frame < AROUND_FRAMES;
  }

  #boxesAround(image) {
    const upright = this.#lastSeen.face.with(3, 0);
    return completed(searchIn(image, upright, AROUND, ...NEARBY_BOXES));
  }

  /** Continues the search. When it ends, returns its boxes, moved to where they are by now. */
  #searchOn(image) {
    if (!this.#search) {
      const [side, tilt] = SEARCHES[this.#searches++ % SEARCHES.length];
      this.#search = search(image, side, tilt);
    }
    for (let searched = 0; searched < SEARCHED_A_FRAME; ) {
      const { done, value } = this.#search.next();
      if (done) {
        this.#search = null;
        const since = ({ face }) => completed(searchIn(image, face, NEARBY, ...NEARBY_BOXES));
        return largestFirst(value).slice(0, 2).flatMap(since);
      }
      searched += value;
    }
    return [];
  }

  #followed(image) {
    let best = refineAgain(image, this.#face, this.#memory, SURROUNDINGS, STEPS);
    if (this.#frames % CHECK_EVERY && best.misfit < HOLD) return best.face;
    const boxes = completed(searchIn(image, best.face, NEARBY, ...NEARBY_BOXES));
    const box = boxes.toSorted((a, b) => b.votes - a.votes)[0];
    // The refiner sees only a little way, so a quick move leaves it behind.
    if (box && change(best.face, box.face) > 2 * CALM) {
      best = least([best, refineAgain(image, box.face, { ...this.#memory }, SURROUNDINGS, STEPS)]);
    }
    const isSure = doubtOf(best.misfit, box?.votes ?? 0) < 1;
    this.#failures = isSure ? 0 : this.#failures + 1;
    const isInView = [image.width, image.height].every(
      (n, i) => best.face[i] > 0 && best.face[i] < n,
    );
    const holds = this.#failures < PATIENCE || best.misfit < HOLD;
    return isInView && holds && best.face[2] > SMALLEST ? best.face : null;
  }
}

function firstConfirmed(image, boxes) {
  for (const { face, votes } of boxes) {
    const found = refine(image, face, [0], FIRST_STEPS);
    if (doubtOf(found.misfit, votes) < 1) return found;
  }
  return null;
}

/** Returns how far the edge of a face has moved, in face widths. */
function change(from, to) {
  const edge = (face) => carried([0.5, 0, 1, 0], UNIT, face);
  return Math.max(apart(from, to), apart(edge(from), edge(to))) / from[2];
}

function steadied(shown, face) {
  const share = Math.min(1, 0.05 + (change(shown, face) / CALM) ** 2);
  const [x, y, width, angle] = carried(face, shown, UNIT);
  return carried([share * x, share * y, width ** share, share * angle], UNIT, shown);
}

/** Returns a small grey copy of a frame, made from two pixels of each block. */
function lighter({ data, width: w, height: h }) {
  const block = Math.max(1, Math.round(Math.max(w, h) / WORKING_SIDE));
  const width = Math.floor(w / block);
  const height = Math.floor(h / block);
  const stride = data.length / (w * h);
  const picked = new Float32Array(3 * width * height);
  const corner = (block - 1) * (w + 1) * stride;
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, at = y * block * w * stride; x < width; x++, at += block * stride) {
      for (let c = 0; c < 3; c++) picked[to++] = (data[at + c] + data[at + c + corner]) / 2;
    }
  }
  return { data: inGrey(picked), width, height };
}
