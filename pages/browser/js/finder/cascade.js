// Runs Viola and Jones's detector, and gives the boxes that OpenCV's `detectMultiScale2` gives.
// Each stage sums small trees of rectangle contrasts, and nearly every window fails an early one.
// One contrast is measured in all windows before the next: its numbers then stay in registers, and
// the loop has no branch for the processor to guess wrongly.

import { known } from "./knowledge.js";

const LEAST_DEVIATION = 10; // grey levels; a flatter window is not looked at
const ALIKE = 0.2; // of their size: how far the edges of two windows on one face may differ
const ROUNDING = 1e-5; // by which OpenCV lowers each stage's threshold
const NO_RECT = [0, 0, 0, 0, 0]; // the third of a contrast that has two

let stages = null;

/** Returns boxes, as { left, top, size, votes }. After each scale, it yields the pixels it took. */
export function* boxesIn(image, least, most = Infinity) {
  const { side } = known.cascade;
  stages ??= stagesOf(known.cascade);
  const windows = new Windows(image);
  const found = [];
  const largest = Math.min(most, image.width, image.height);
  for (let scale = 1; Math.round(side * scale) <= largest; scale *= known.detector.GROWTH) {
    const size = Math.round(side * scale);
    if (size < least) continue;
    const [width, height] = [image.width, image.height].map((n) => Math.round(n / scale));
    integrate(image, width, height, windows);
    for (const place of windows.onFaces(width, height, scale >= 2 ? 1 : 2)) {
      found.push([...place.map((at) => Math.round(at * scale)), size]);
    }
    yield width * height;
  }
  return grouped(found);
}

/** Shrinks the image, and sums its levels and their squares above and left of every point. */
function integrate({ data, width: w, height: h }, width, height, { stride, sums, squares }) {
  const source = (i, old, size) => Math.max(0, Math.min(((i + 0.5) * old) / size - 0.5, old - 1));
  const xs = Float64Array.from({ length: width }, (_, column) => source(column, w, width));
  for (let row = 0; row < height; row++) {
    const y = source(row, h, height);
    const line = (y | 0) * w;
    const below = y % 1 ? w : 0;
    const down = y % 1;
    let [sum, square] = [0, 0];
    for (let column = 0, to = (row + 1) * stride + 1; column < width; column++, to++) {
      const at = line + (xs[column] | 0);
      const across = xs[column] - (xs[column] | 0);
      const right = across ? 1 : 0;
      const upper = data[at] + across * (data[at + right] - data[at]);
      const lower = data[at + below] + across * (data[at + below + right] - data[at + below]);
      const level = (upper + down * (lower - upper) + 0.5) | 0;
      sum += level;
      square += level * level;
      sums[to] = sums[to - stride] + sum;
      squares[to] = squares[to - stride] + square;
    }
  }
}

/** This holds the search windows that have passed every stage so far, at one size of the image. */
class Windows {
  count = 0;

  constructor({ width, height }) {
    this.stride = width + 1;
    const points = this.stride * (height + 1);
    // A sum may wrap round, but the differences that give a rectangle's sum are still right.
    this.sums = new Int32Array(points);
    this.squares = new Float64Array(points);
    // Windows lie two pixels apart, or one in an image of half the size.
    const most = Math.ceil(points / 4);
    this.corners = new Int32Array(most); // places in `sums`
    this.norms = new Float64Array(most);
    this.scores = new Float64Array(most);
    this.all = new Int32Array(most).map((_, i) => i);
    this.undecided = new Int32Array(most); // by the nodes of a tree so far
  }

  /** Returns the [x, y] of each window that passes every stage. */
  onFaces(width, height, step) {
    this.#lay(width, height, step);
    for (let stage = 0; stage < stages.length && this.count; stage++) {
      const { trees, threshold } = stages[stage];
      this.scores.fill(0, 0, this.count);
      for (const nodes of trees) {
        let count = this.#ask(nodes[0], this.all, this.count);
        for (let i = 1; i < nodes.length; i++) count = this.#ask(nodes[i], this.undecided, count);
      }
      if (stage === 0) this.#failNeighbours(threshold, step);
      this.#dropBelow(threshold);
    }
    const corners = [...this.corners.subarray(0, this.count)];
    return corners.map((at) => [at % this.stride, Math.floor(at / this.stride)]);
  }

  /** Starts again with all windows that are not flat. */
  #lay(width, height, step) {
    const { sums, squares, stride, corners, norms } = this;
    const { side } = known.cascade;
    const inner = side - 2;
    const down = inner * stride;
    let count = 0;
    for (let y = 0; y <= height - side; y += step) {
      for (let x = 0; x <= width - side; x += step) {
        const at = (y + 1) * stride + x + 1;
        const sum = sumIn(sums, at, inner, down);
        const square =
          squares[at] - squares[at + inner] - squares[at + down] + squares[at + down + inner];
        corners[count] = y * stride + x;
        norms[count] = Math.sqrt(inner * inner * square - sum * sum);
        if (norms[count] > LEAST_DEVIATION * inner * inner) count++;
      }
    }
    this.count = count;
  }

  /** Scores the first `count` of these windows by one node, and says how many it left undecided. */
  #ask({ rects, threshold, leaves, goesOn }, windows, count) {
    const { sums, stride, corners, norms, scores, undecided } = this;
    const { start: a, across: aAcross, down: aDown, weight: aWeight } = placed(rects[0], stride);
    const { start: b, across: bAcross, down: bDown, weight: bWeight } = placed(rects[1], stride);
    const { start: c, across: cAcross, down: cDown, weight: cWeight } = placed(rects[2], stride);
    let left = 0;
    for (let i = 0; i < count; i++) {
      const window = windows[i];
      const at = corners[window];
      let contrast = aWeight * sumIn(sums, at + a, aAcross, aDown);
      contrast += bWeight * sumIn(sums, at + b, bAcross, bDown);
      if (cWeight) contrast += cWeight * sumIn(sums, at + c, cAcross, cDown);
      const side = Number(contrast >= threshold * norms[window]);
      scores[window] += leaves[side];
      undecided[left] = window;
      left += goesOn[side];
    }
    return left;
  }

  /** Drops the window after each one that fails the first stage, because OpenCV skips it. */
  #failNeighbours(threshold, step) {
    const { corners, scores, count } = this;
    for (let i = 0; i < count - 1; i++) {
      if (scores[i] < threshold && corners[i + 1] === corners[i] + step) scores[++i] = -Infinity;
    }
  }

  #dropBelow(threshold) {
    const { corners, norms, scores, count } = this;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      corners[kept] = corners[i];
      norms[kept] = norms[i];
      kept += Number(scores[i] >= threshold);
    }
    this.count = kept;
  }
}

function placed([x, y, width, height, weight], stride) {
  return { start: y * stride + x, across: width, down: height * stride, weight };
}

function sumIn(sums, at, across, down) {
  return (sums[at] - sums[at + across] - sums[at + down] + sums[at + down + across]) | 0;
}

/**
 * Builds the stages from OpenCV's lists. In its trees, one side of a node is a leaf, and the other
 * side may be the next node.
 */
function stagesOf(cascade) {
  const tree = ([numbers, leaves]) =>
    Array.from({ length: numbers.length / 4 }, (_, i) => {
      // A side is a node if positive, and otherwise minus the number of a leaf.
      const [below, above, feature, threshold] = numbers.slice(4 * i);
      return {
        rects: [0, 1, 2].map((r) => Int32Array.from(cascade.features[feature][r] ?? NO_RECT)),
        threshold,
        leaves: Float64Array.from([below, above], (to) => (to > 0 ? 0 : leaves[-to])),
        goesOn: Int32Array.from([below, above], (to) => Number(to > 0)),
      };
    });
  return cascade.stages.map(([threshold, trees]) => ({
    threshold: threshold - ROUNDING,
    trees: trees.map(tree),
  }));
}

/**
 * Merges similar windows into their mean. A group is dropped if it has few votes or lies within a
 * better one.
 */
function grouped(windows) {
  const alike = ([x, y, size], [otherX, otherY, other]) => {
    const gaps = [x - otherX, y - otherY].flatMap((gap) => [gap, gap + size - other]);
    return gaps.every((gap) => Math.abs(gap) <= ALIKE * Math.min(size, other));
  };
  let groups = [];
  for (const window of windows) {
    const near = groups.filter((group) => group.some((other) => alike(window, other)));
    groups = [...groups.filter((group) => !near.includes(group)), [window, ...near.flat()]];
  }
  const boxes = groups
    .filter((group) => group.length > known.detector.NEIGHBOURS)
    .map((group) => {
      const mean = (i) => Math.round(group.reduce((sum, row) => sum + row[i], 0) / group.length);
      return { left: mean(0), top: mean(1), size: mean(2), votes: group.length };
    });
  const within = (box, outer) => {
    const margin = Math.round(ALIKE * outer.size);
    const starts = [box.left - outer.left, box.top - outer.top];
    return starts.every((start) => start >= -margin && start + box.size <= outer.size + margin);
  };
  return boxes.filter(
    (box) => !boxes.some((other) => other.votes > Math.max(3, box.votes) && within(box, other)),
  );
}
