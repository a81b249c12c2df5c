// This repeats `detector.py` and `finder.py`, which explain the search. Images are grey.

import { boxesIn } from "./cascade.js";
import { known } from "./knowledge.js";
import { apart, carried, radians, warp, whole } from "./placement.js";
import { refine } from "./refiner.js";

/** Brightens a dim picture, as `_gains` does in Python. A sample of pixels gives the mean. */
export function lit(image, mostGain = known.finder.MOST_GAIN) {
  const { data } = image;
  let [sum, count] = [0, 0];
  for (let p = 0; p < data.length; p += 37, count++) sum += data[p];
  const gain = Math.min(mostGain, (known.finder.LIT * count) / (sum + 1));
  return gain > 1 ? { ...image, data: data.map((level) => gain * level) } : image;
}

/** Runs a search to its end at once. */
export function completed(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Detects faces, and returns each box as { face, votes }. */
export const detect = (image, side, tilt = 0, smallest = 0) =>
  completed(search(image, side, tilt, smallest));

/** Detects faces a little at a time, so that other work can run in between. */
export function* search(image, side, tilt = 0, smallest = 0) {
  const { MARGIN, MOST_ENLARGED, ROOMY_WIDTH, LEAST_BOX, WIDTH_IN_BOX } = known.detector;
  const { width: w, height: h } = image;
  if (smallest > Math.min(h, w)) return [];
  const scale = Math.min(side / Math.max(h, w), MOST_ENLARGED, ROOMY_WIDTH / smallest);
  const least = Math.max(LEAST_BOX, Math.floor((0.9 * scale * smallest) / WIDTH_IN_BOX));
  const [cos, sin] = [Math.cos, Math.sin].map((f) => Math.abs(f(radians(tilt))));
  const along = (a, b) => Math.ceil(scale * (a * cos + b * sin + 2 * MARGIN * Math.min(h, w)));
  const [height, width] = [along(h, w), along(w, h)];
  const frame = { width, height, face: [width / 2, height / 2, scale * w, -tilt] };
  return yield* searchIn(image, whole(image), frame, least);
}

const halves = new WeakMap();

/** Halves an image by averaging blocks of 2 x 2. All the searches of a photo share the result. */
function halved(image) {
  if (!halves.has(image)) {
    const [width, height] = [image.width >> 1, image.height >> 1];
    const { data: from, width: stride } = image;
    const data = new Float32Array(width * height);
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0, at = 2 * y * stride; x < width; x++, at += 2) {
        data[to++] = (from[at] + from[at + 1] + from[at + stride] + from[at + stride + 1]) / 4;
      }
    }
    halves.set(image, { data, width, height });
  }
  return halves.get(image);
}

/** Warps a large photo quickly. `warp` would average many samples for every pixel. */
function shrunk(image, [x, y, width, angle], frame) {
  if (width < 2 * frame.face[2]) return warp(image, [x, y, width, angle], frame);
  return shrunk(halved(image), [x / 2, y / 2, width / 2, angle], frame);
}

/** Searches a copy of the image in which `place` lies where the frame has its face. */
export function* searchIn(image, place, frame, least, most = Infinity) {
  const { WIDTH_IN_BOX, DROP_IN_BOX } = known.detector;
  const copy = shrunk(image, place, frame);
  const rounded = { ...copy, data: new Uint8ClampedArray(copy.data) };
  const boxes = yield* boxesIn(rounded, least, most);
  return boxes.map(({ left, top, size, votes }) => {
    const face = [left + size / 2, top + size * (0.5 + DROP_IN_BOX), size * WIDTH_IN_BOX, 0];
    return { face: carried(face, frame.face, place), votes };
  });
}

/** Returns a misfit as a share of the largest misfit that so many votes allow. */
export function doubtOf(misfit, votes) {
  const { MISFIT, PER_VOTE, WORST_MISFIT } = known.finder;
  return misfit / Math.min(MISFIT + PER_VOTE * votes, WORST_MISFIT);
}

export const largestFirst = (found) => found.toSorted((a, b) => b.face[2] - a.face[2]);

/**
 * Returns the placements of the largest faces in a still photo, largest first. `onUpright` gets the
 * upright faces early, before the longer search for the rest of a group.
 */
export function findFaces(photo, onUpright = (_faces) => {}) {
  const image = lit(photo);
  const { SEARCHES, LATER_SHARE, SURE, MOST_FACES: most } = known.finder;
  const placements = (found) =>
    largestFirst(found)
      .slice(0, most)
      .map(({ face }) => face);
  const doubt = (faces) => Math.min(...faces.map((found) => found.doubt));
  const tries = [];
  for (const [side, tilts] of SEARCHES) {
    const boxes = tilts.flatMap((tilt) => detect(image, side, tilt));
    tries.push(confirmed(image, boxes, [], most, tries.length ? LATER_SHARE : 1));
    if (doubt(tries.at(-1)) < SURE) break;
  }
  const cost = (faces) => doubt(faces) / (faces === tries[0] ? 1 : LATER_SHARE);
  let best = tries.reduce((a, b) => (cost(b) < cost(a) ? b : a));
  if (best.length && best === tries[0]) {
    onUpright(placements(best));
    best = confirmed(image, missed(image, best), best, most, LATER_SHARE);
  }
  return placements(best);
}

function missed(image, upright) {
  const { SEARCHES, GROUP_TILTS, SMALLER, CROWD } = known.finder;
  const widths = upright.map(({ face }) => face[2]);
  const smallest = SMALLER * Math.min(...widths);
  const tilted = GROUP_TILTS.flatMap((tilt) => detect(image, SEARCHES[1][0], tilt, smallest));
  return [...tilted, ...(upright.length >= CROWD ? detect(image, SEARCHES[2][0]) : [])];
}

function confirmed(image, boxes, before, most, share) {
  const { SAME_PLACE, FEWEST_TRIED } = known.finder;
  const faces = [...before];
  for (const box of largestFirst(boxes).slice(0, Math.max(2 * most, FEWEST_TRIED))) {
    if (faces.some(({ face }) => apart(box.face, face) < SAME_PLACE * face[2])) continue;
    const { face, misfit } = refine(image, box.face);
    const doubt = doubtOf(misfit, box.votes);
    if (doubt < share) faces.push({ face, doubt });
    if (faces.length === before.length + most) break;
  }
  return faces;
}
