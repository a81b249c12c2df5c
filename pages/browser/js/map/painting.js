// Paints the map's points on a canvas. Its colours are the same in both themes.

export const GREY = { colour: "#8c8c8c", shape: "●" };
const LIT = "#7c5cff";
const DIMMED = 0.2;
// The corners of each marker but the round one, for a radius of 1.
const CORNERS = {
  "■": [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  "▲": [0, -1.3, 1.25, 0.9, -1.25, 0.9],
  "◆": [0, -1.3, 1.3, 0, 0, 1.3, -1.3, 0],
  "▼": [0, 1.3, 1.25, -0.9, -1.25, -0.9],
};

/**
 * @typedef {{colour: string, shape: string}} Marker
 * @typedef {[CanvasImageSource, number, number, number, number]} Source a sheet, and a box in it
 * @typedef {object} Scene
 * @property {number[][]} spots each point's place, in pixels
 * @property {Marker[]} markers for each point
 * @property {number} radius
 * @property {number[]} size of a thumbnail
 * @property {(point: number) => Source | undefined} sourceOf the thumbnail, if it has arrived
 */

/** Paints all points, and then these as thumbnails. */
export function paintCloud(context, scene, thumbnails) {
  context.globalAlpha = thumbnails.length ? 0.6 : 0.85;
  paintMarkers(context, scene, [...scene.spots.keys()], thumbnails.length ? 0.7 : 1);
  context.globalAlpha = 1;
  for (const point of thumbnails) {
    const marker = scene.markers[point];
    paintThumbnail(context, scene, point, marker === GREY ? null : marker.colour);
  }
}

/** Paints the `lit` points joined to their centre, over a dimmed copy of the other points. */
export function paintGroup(context, scene, lit, thumbnails, dimmedCloud) {
  const isLit = new Set(lit);
  context.globalAlpha = DIMMED;
  context.save();
  context.resetTransform();
  context.drawImage(dimmedCloud, 0, 0);
  context.restore();
  for (const point of thumbnails.filter((point) => !isLit.has(point)))
    paintThumbnail(context, scene, point, null);

  const meanOf = (axis) =>
    lit.reduce((sum, point) => sum + scene.spots[point][axis], 0) / lit.length;
  const [x, y] = [meanOf(0), meanOf(1)];
  const isCrowd = lit.length > 30;
  Object.assign(context, { strokeStyle: LIT, globalAlpha: isCrowd ? 0.3 : 0.9 });
  context.lineWidth = isCrowd ? 0.5 : 1.5;
  // One at a time: a single path of many crossing lines takes far longer to fill.
  for (const point of lit) {
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(...scene.spots[point]);
    context.stroke();
  }

  context.globalAlpha = 1;
  const litScene = { ...scene, markers: scene.markers.map(litMarker) };
  paintMarkers(context, litScene, lit, isCrowd ? 1.1 : 1.3);
  for (const point of thumbnails.filter((point) => isLit.has(point)))
    paintThumbnail(context, scene, point, litScene.markers[point].colour);
  Object.assign(context, { fillStyle: "#fff", strokeStyle: LIT, lineWidth: 3 });
  context.beginPath();
  context.arc(x, y, 4.5, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

const LIT_GREY = { ...GREY, colour: LIT };
const litMarker = (marker) => (marker === GREY ? LIT_GREY : marker);

export function paintMarkers(context, { spots, markers, radius }, points, scale) {
  const r = scale * radius;
  for (const point of points) {
    const [x, y] = spots[point];
    const corners = CORNERS[markers[point].shape];
    context.fillStyle = markers[point].colour;
    context.beginPath();
    if (!corners) context.arc(x, y, r, 0, 2 * Math.PI);
    for (let i = 0; i < corners?.length; i += 2)
      context.lineTo(x + r * corners[i], y + r * corners[i + 1]);
    context.fill();
  }
}

function paintThumbnail(context, { spots, size, sourceOf }, point, frameColour) {
  const source = sourceOf(point);
  if (!source) return;
  const [left, top] = spots[point].map((at, axis) => Math.round(at - size[axis] / 2));
  context.drawImage(...source, left, top, ...size);
  if (!frameColour) return;
  Object.assign(context, { strokeStyle: frameColour, lineWidth: 2 });
  context.strokeRect(left + 1, top + 1, size[0] - 2, size[1] - 2);
}
