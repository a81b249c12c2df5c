// Chooses the points that are drawn as thumbnails, so that no two of them overlap.

const GAP = 2; // pixels

/** Returns the size of a thumbnail, [width, height], for a chart with this many points. */
export function thumbnailSize(set, [width, height], count) {
  const fitting = Math.max(24, Math.min(4 * count, 130));
  const side = Math.max(24, Math.min(Math.sqrt((width * height) / fitting), 72));
  const stretch = Math.sqrt(set.width / set.height);
  return [Math.round(side * stretch), Math.round(side / stretch)];
}

/** Returns the points' numbers, outermost first, so that thumbnails reach the edge of the cloud. */
export function fromTheEdge(spots, [width, height]) {
  const reach = spots.map(([x, y]) => Math.hypot(x / width - 0.5, y / height - 0.5));
  return [...spots.keys()].sort((a, b) => reach[b] - reach[a]);
}

/** Go through the `candidates`, and take each whose thumbnail fits in the chart and is free. */
export function spacedOut(candidates, spots, size, chartSize) {
  const fits = (spot) =>
    spot.every((at, axis) => at >= size[axis] / 2 && at <= chartSize[axis] - size[axis] / 2);
  const taken = [];
  for (const point of candidates) {
    const [x, y] = spots[point];
    const isInTheWay = (other) =>
      Math.abs(spots[other][0] - x) < size[0] + GAP &&
      Math.abs(spots[other][1] - y) < size[1] + GAP;
    if (fits(spots[point]) && !taken.some(isInTheWay)) taken.push(point);
  }
  return taken;
}
