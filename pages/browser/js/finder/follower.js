// Follows one face from frame to frame. The refiner moves it, and the detector keeps it honest.

import { detect, detectIn, doubtOf, largestFirst } from "./finder.js";
import { known } from "./knowledge.js";
import { apart, carried, UNIT } from "./placement.js";
import { least, refine } from "./refiner.js";

const STEPS = 2; // of the refiner, in a frame
const FIRST_STEPS = 5; // from a detector's box
const CHECK_EVERY = 3; // frames
const PATIENCE = 4; // checks that may fail, as when a hand passes, before looking elsewhere
const HOLD = 0.6; // a misfit that needs no votes, for a face that has been followed here
// [longer side in pixels, tilt], one in each frame for as long as nothing is found.
const SEARCHES = [
  [200, 0],
  [200, -20],
  [320, 0],
  [200, 20],
];
// Where the detector looks for a face that is being followed: upright, and at a size that suits it.
const NEARBY = { width: 80, height: 80, face: [40, 40, 28, 0] };
const NEARBY_BOXES = [24, 54];
const [DIM, MOST_GAIN] = [100, 4];
const CALM = 0.06; // face widths: a smaller change is followed only in part, as it may be noise

export class Follower {
  #face = null;
  #shown = null;
  #frames = 0;
  #failures = 0;

  /** The face in the next grey frame, or null. It may brighten the frame. */
  next(image) {
    brighten(image);
    this.#frames++;
    if (this.#face) this.#face = this.#followed(image);
    if (!this.#face || this.#failures >= PATIENCE) {
      const [side, tilt] = SEARCHES[this.#frames % SEARCHES.length];
      const found = firstConfirmed(image, largestFirst(detect(image, side, tilt)).slice(0, 2));
      if (found) [this.#face, this.#failures] = [found.face, 0];
    }
    this.#shown = this.#face && steadied(this.#shown ?? this.#face, this.#face);
    return this.#shown;
  }

  #followed(image) {
    let best = refine(image, this.#face, [0], STEPS);
    if (this.#frames % CHECK_EVERY && best.misfit < HOLD) return best.face;
    const boxes = detectIn(image, best.face, NEARBY, ...NEARBY_BOXES);
    const box = boxes.toSorted((a, b) => b.votes - a.votes)[0];
    // The refiner sees only a little way, so a quick move leaves it behind.
    if (box && change(best.face, box.face) > 2 * CALM) {
      best = least([best, refine(image, box.face, [0], STEPS)]);
    }
    const isSure = doubtOf(best.misfit, box?.votes ?? 0) < 1;
    this.#failures = isSure ? 0 : this.#failures + 1;
    const isInView = [image.width, image.height].every(
      (n, i) => best.face[i] > 0 && best.face[i] < n,
    );
    const holds = this.#failures < PATIENCE || best.misfit < HOLD;
    return isInView && holds && best.face[2] > known.detector.LEAST_BOX ? best.face : null;
  }
}

function firstConfirmed(image, boxes) {
  for (const { face, votes } of boxes) {
    const found = refine(image, face, [0], FIRST_STEPS);
    if (doubtOf(found.misfit, votes) < 1) return found;
  }
  return null;
}

/** In face widths, at the edge of the face. */
function change(from, to) {
  const edge = (face) => carried([0.5, 0, 1, 0], UNIT, face);
  return Math.max(apart(from, to), apart(edge(from), edge(to))) / from[2];
}

function steadied(shown, face) {
  const share = Math.min(1, 0.05 + (change(shown, face) / CALM) ** 2);
  const [x, y, width, angle] = carried(face, shown, UNIT);
  return carried([share * x, share * y, width ** share, share * angle], UNIT, shown);
}

/** The detector passes over windows of low contrast, which in a dim room is all of them. */
function brighten({ data }) {
  let [sum, count] = [0, 0];
  for (let p = 0; p < data.length; p += 97, count++) sum += data[p];
  const gain = Math.min(MOST_GAIN, (DIM * count) / (sum + 1));
  if (gain > 1) for (let p = 0; p < data.length; p++) data[p] *= gain;
}
