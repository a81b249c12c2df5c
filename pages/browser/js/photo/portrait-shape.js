// Works out which part of a photo a portrait shows, and which part of that is rebuilt. A placement
// is [x, y, width, angle], as in `finder/placement.js`.

import { carried } from "../finder/placement.js";

const HALF_AXES = [0.43, 0.5]; // of the rebuilt part, in face widths
const POWER = 3; // of its superellipse: 2 would be an ellipse, and a large one a box
export const EDGE = 0.82; // of the half axes. Within this, nothing of the photo is left.
const USUAL_WIDTH = 2; // of a portrait, in face widths
const LEAST_WIDTH = 1.1;
const FACE_HEIGHT = 0.47; // of the portrait, from its top

/** Returns the face's placement in a portrait of this size, which stays within the photo. */
export function headAndShoulders(photo, placement, size) {
  // A tilted head stays tilted, but a photo that lies on its side is set upright.
  const turn = 90 * Math.round(placement[3] / 90);
  const [width, height] = turn % 180 ? [photo.height, photo.width] : [photo.width, photo.height];
  const upright = [width / 2, height / 2, 1, 0];
  const [x, y, across, tilt] = carried(
    placement,
    [photo.width / 2, photo.height / 2, 1, turn],
    upright,
  );

  const shape = size.height / size.width;
  const wide = Math.max(
    Math.min(USUAL_WIDTH * across, width, height / shape),
    LEAST_WIDTH * across,
  );
  const within = (start, room) => (room < 0 ? room / 2 : Math.max(0, Math.min(start, room)));
  const left = within(x - wide / 2, width - wide);
  const top = within(y - FACE_HEIGHT * shape * wide, height - shape * wide);
  const scale = size.width / wide;
  return [scale * (x - left), scale * (y - top), scale * across, tilt];
}

/** Return, for each pixel of a frame, how much of it comes from the reconstruction: 0 to 1. */
export function shareRebuilt(frame) {
  const [x, y] = frame.face;
  const [a, b] = halfAxesIn(frame);
  return Float32Array.from({ length: frame.width * frame.height }, (_, p) => {
    const across = Math.abs((p % frame.width) + 0.5 - x) / a;
    const down = Math.abs(Math.floor(p / frame.width) + 0.5 - y) / b;
    const radius = (across ** POWER + down ** POWER) ** (1 / POWER);
    const inside = Math.max(0, Math.min((1 - radius) / (1 - EDGE), 1));
    return inside ** 2 * (3 - 2 * inside);
  });
}

/** Returns points of the superellipse with this share of the half axes, in the frame's pixels. */
export function outlineOf(frame, radius) {
  const halfAxes = halfAxesIn(frame);
  const bulged = (value) => Math.sign(value) * Math.abs(value) ** (2 / POWER);
  return Array.from({ length: 96 }, (_, i) =>
    [Math.cos, Math.sin].map(
      (wave, axis) => frame.face[axis] + radius * halfAxes[axis] * bulged(wave((i * Math.PI) / 48)),
    ),
  );
}

/**
 * Returns the half axes of the oval. They end within the frame, whose border would show as a line.
 */
function halfAxesIn({ width, height, face }) {
  return [width, height].map((side, axis) =>
    Math.max(1, Math.min(HALF_AXES[axis] * face[2], face[axis], side - face[axis])),
  );
}
