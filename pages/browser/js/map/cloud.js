// Loads a set's images as points, placed by two of their weights. `map_files.py` writes the files.

const MARGIN = 0.07; // of the cloud's size, on each side: room for the outermost thumbnails
const SHAPES = [0.7, 2.4]; // the least and the greatest width of a chart over its height
export const MOST_ZOOM = 40;

/**
 * @typedef {object} Cloud
 * @property {number[]} axes the two eigenfaces, counted from 1
 * @property {number[]} faces for each point, its index in the set
 * @property {number[][]} places for each point, its two weights
 *
 * @typedef {{factor: number, centre: number[]} | null} Zoom null shows the whole cloud
 */

const files = new WeakMap();

function fileOf(set, name) {
  if (!files.has(set)) files.set(set, new Map());
  const ofSet = files.get(set);
  if (!ofSet.has(name)) ofSet.set(name, set.file(name));
  return ofSet.get(name);
}

/** @returns {Promise<Cloud>} */
export async function cloudOf(set, axes) {
  const { faces, columnsPerFile } = await fileOf(set, "points-0.json");
  const column = async (axis) => {
    const file = await fileOf(set, `columns-${Math.floor((axis - 1) / columnsPerFile)}.json`);
    return file[(axis - 1) % columnsPerFile];
  };
  const [xs, ys] = await Promise.all(axes.map(column));
  return { axes, faces, places: xs.map((x, i) => [x, ys[i]]) };
}

/** Returns the smallest window that shows all these places, as its centre and its two sides. */
export function windowRound(places) {
  const ends = [0, 1].map((axis) => {
    const values = places.map((place) => place[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const [width, height] = ends.map(([low, high]) => (1 + 2 * MARGIN) * (high - low) || 1);
  const [narrowest, widest] = SHAPES;
  return {
    centre: ends.map(([low, high]) => (low + high) / 2),
    sides: [Math.max(width, narrowest * height), Math.max(height, width / widest)],
  };
}

/** Returns the zoom that is nearest to the wanted one and stays within the whole window. */
export function zoomWithin(whole, wantedFactor, wantedCentre) {
  const factor = Math.min(wantedFactor, MOST_ZOOM);
  if (factor < 1.01) return null;
  const centre = wantedCentre.map((value, axis) => {
    const play = (whole.sides[axis] * (1 - 1 / factor)) / 2;
    return Math.max(whole.centre[axis] - play, Math.min(value, whole.centre[axis] + play));
  });
  return { factor, centre };
}

/** Returns the ends of both axes. One factor divides both sides, so the scales stay equal. */
export function rangesOf(whole, zoom) {
  const { factor, centre } = zoom ?? { factor: 1, centre: whole.centre };
  return centre.map((middle, axis) =>
    [-0.5, 0.5].map((half) => middle + (half * whole.sides[axis]) / factor),
  );
}
