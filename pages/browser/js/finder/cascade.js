// Viola and Jones's detector, giving the boxes that OpenCV's `detectMultiScale2` gives.
// Each stage sums small trees of rectangle contrasts, and nearly every window fails an early one.

import { known } from "./knowledge.js";

const LEAST_DEVIATION = 10; // grey levels; a flatter window is not looked at
const ALIKE = 0.2; // of their size: how far the edges of two windows on one face may differ
const STRIDES_KEPT = 8; // a mirror goes round a few

let flat = null;

/** Returns boxes, as { left, top, size, votes }. After each scale, it yields the pixels it took. */
export function* boxesIn(image, least, most = Infinity) {
  const { side } = known.cascade;
  const stride = image.width + 1;
  // A sum may wrap round, but the differences that give a rectangle's sum are still right.
  const sums = new Int32Array(stride * (image.height + 1));
  const squares = new Float64Array(sums.length);
  const stagesPassed = judge(stride, sums, squares);
  const windows = [];
  const largest = Math.min(most, image.width, image.height);
  for (let scale = 1; Math.round(side * scale) <= largest; scale *= known.detector.GROWTH) {
    const size = Math.round(side * scale);
    if (size < least) continue;
    const [width, height] = [image.width, image.height].map((n) => Math.round(n / scale));
    integrate(image, width, height, stride, sums, squares);
    const step = scale >= 2 ? 1 : 2;
    for (let y = 0; y <= height - side; y += step) {
      for (let x = 0; x <= width - side; x += step) {
        const passed = stagesPassed(y * stride + x);
        if (passed === Infinity) windows.push([Math.round(x * scale), Math.round(y * scale), size]);
        if (passed === 0) x += step; // its neighbour will fail too
      }
    }
    yield width * height;
  }
  return grouped(windows);
}

/** Shrinks the image, and sums its levels and their squares above and left of every point. */
function integrate({ data, width: w, height: h }, width, height, stride, sums, squares) {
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

/** A function of a window's corner: the stages that it passes, Infinity for all, or -1 if flat. */
function judge(stride, sums, squares) {
  flat ??= flatten(known.cascade);
  const { thresholds, ends, roots, values, children, rects } = flat;
  const corners = ([x, y, w, h]) =>
    [0, w, h * stride, h * stride + w].map((c) => c + y * stride + x);
  if (!flat.offsets.has(stride)) {
    if (flat.offsets.size === STRIDES_KEPT) flat.offsets.clear();
    flat.offsets.set(stride, Int32Array.from(rects.flatMap(corners)));
  }
  const offsets = flat.offsets.get(stride);
  const inner = known.cascade.side - 2;
  const [a, b, c, d] = corners([1, 1, inner, inner]);
  const rectSum = (at, i) =>
    (sums[at + offsets[i]] -
      sums[at + offsets[i + 1]] -
      sums[at + offsets[i + 2]] +
      sums[at + offsets[i + 3]]) |
    0;

  return (at) => {
    const total = (sums[at + a] - sums[at + b] - sums[at + c] + sums[at + d]) | 0;
    const square = squares[at + a] - squares[at + b] - squares[at + c] + squares[at + d];
    const norm = Math.sqrt(inner * inner * square - total * total);
    if (!(norm > LEAST_DEVIATION * inner * inner)) return -1;
    for (let stage = 0, tree = 0; stage < ends.length; stage++) {
      let score = 0;
      for (const end = ends[stage]; tree < end; tree++) {
        let node = roots[tree];
        let side = 0;
        for (;;) {
          const v = 6 * node;
          let contrast = values[v] * rectSum(at, 12 * node);
          contrast += values[v + 1] * rectSum(at, 12 * node + 4);
          if (values[v + 2] !== 0) contrast += values[v + 2] * rectSum(at, 12 * node + 8);
          side = Number(contrast >= values[v + 3] * norm);
          const child = children[2 * node + side];
          if (child === 0) break;
          node = child;
        }
        score += values[6 * node + 4 + side];
      }
      if (score < thresholds[stage]) return stage;
    }
    return Infinity;
  };
}

/**
 * Typed arrays are several times quicker to walk than lists of lists. Each node has three `rects`,
 * six `values` (their weights, a threshold, and a leaf for either side) and two `children`, of
 * which 0 stands for the leaf.
 */
function flatten({ stages, features }) {
  const ends = [];
  const roots = [];
  const values = [];
  const children = [];
  const rects = [];
  for (const [, trees] of stages) {
    for (const [nodes, leaves] of trees) {
      const root = children.length / 2;
      roots.push(root);
      for (let i = 0; i < nodes.length; i += 4) {
        // In OpenCV's file, a side is a node of this tree if positive, and otherwise minus a leaf.
        const [left, right, feature, threshold] = nodes.slice(i, i + 4);
        const three = [0, 1, 2].map((r) => features[feature][r] ?? [0, 0, 0, 0, 0]);
        rects.push(...three);
        values.push(...three.map((rect) => rect[4]), threshold);
        values.push(...[left, right].map((to) => (to > 0 ? 0 : leaves[-to])));
        children.push(...[left, right].map((to) => (to > 0 ? root + to : 0)));
      }
    }
    ends.push(roots.length);
  }
  return {
    thresholds: Float64Array.from(stages, ([threshold]) => threshold - 1e-5),
    ends: Int32Array.from(ends),
    roots: Int32Array.from(roots),
    values: Float64Array.from(values),
    children: Int32Array.from(children),
    rects,
    offsets: new Map(), // by the image's stride: four for each rect
  };
}

/** The mean of each chain of like windows, unless it has few votes or lies within a better one. */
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
