// Viola and Jones's detector, giving the boxes that OpenCV's `detectMultiScale2` gives.
// Each stage sums small trees of rectangle contrasts, and nearly every window fails an early one.

import { known } from "./knowledge.js";

const LEAST_DEVIATION = 10; // grey levels; a flatter window is not looked at
const ALIKE = 0.2; // of their size: how far the edges of two windows on one face may differ

let flat = null;

/** Each box is { left, top, size, votes }. */
export function boxesIn(image, least, most = Infinity) {
  const { side } = known.cascade;
  const stride = image.width + 1;
  const [sums, squares] = [0, 1].map(() => new Float64Array(stride * (image.height + 1)));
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
  }
  return grouped(windows);
}

/** Shrinks the image, and sums its levels and their squares above and left of every point. */
function integrate({ data, width: w, height: h }, width, height, stride, sums, squares) {
  const source = (i, old, size) => Math.max(0, Math.min(((i + 0.5) * old) / size - 0.5, old - 1));
  const xs = Float64Array.from({ length: width }, (_, column) => source(column, w, width));
  for (let row = 0; row < height; row++) {
    const y = source(row, h, height);
    const [line, below, down] = [(y | 0) * w, y % 1 ? w : 0, y % 1];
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
  const { stages, trees, nodes, leaves, rects, weights } = flat;
  const corners = ([x, y, w, h]) =>
    [0, w, h * stride, h * stride + w].map((c) => c + y * stride + x);
  const offsets = new Int32Array(4 * rects.length);
  for (const [i, rect] of rects.entries()) offsets.set(corners(rect), 4 * i);
  const inner = known.cascade.side - 2;
  const [a, b, c, d] = corners([1, 1, inner, inner]);

  return (at) => {
    const total = sums[at + a] - sums[at + b] - sums[at + c] + sums[at + d];
    const square = squares[at + a] - squares[at + b] - squares[at + c] + squares[at + d];
    const norm = Math.sqrt(inner * inner * square - total * total);
    if (!(norm > LEAST_DEVIATION * inner * inner)) return -1;
    for (let stage = 0, tree = 0; stage < stages.length / 2; stage++) {
      let score = 0;
      for (const end = stages[2 * stage + 1]; tree < end; tree++) {
        let next = 0; // a node if positive, and otherwise minus a leaf
        do {
          const node = 4 * (trees[2 * tree] + next);
          let value = 0;
          for (let r = 3 * nodes[node + 2], last = r + 3; r < last && weights[r]; r++) {
            const i = 4 * r;
            const sum = sums[at + offsets[i]] - sums[at + offsets[i + 1]];
            value += weights[r] * (sum - sums[at + offsets[i + 2]] + sums[at + offsets[i + 3]]);
          }
          next = (value < nodes[node + 3] * norm ? nodes[node] : nodes[node + 1]) | 0;
        } while (next > 0);
        score += leaves[trees[2 * tree + 1] - next];
      }
      if (score < stages[2 * stage] - 1e-5) return stage;
    }
    return Infinity;
  };
}

/** Typed arrays are several times quicker to walk than lists of lists. */
function flatten({ stages: listed, features }) {
  const [stages, trees, nodes, leaves] = [[], [], [], []];
  for (const [threshold, own] of listed) {
    for (const [itsNodes, itsLeaves] of own) {
      trees.push(nodes.length / 4, leaves.length);
      nodes.push(...itsNodes);
      leaves.push(...itsLeaves);
    }
    stages.push(threshold, trees.length / 2);
  }
  const rects = features.flatMap((own) => [0, 1, 2].map((i) => own[i] ?? [0, 0, 0, 0, 0]));
  return {
    stages: Float64Array.from(stages),
    trees: Int32Array.from(trees),
    nodes: Float64Array.from(nodes),
    leaves: Float64Array.from(leaves),
    weights: Float64Array.from(rects, (rect) => rect[4]),
    rects,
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
