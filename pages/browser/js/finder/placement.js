// This repeats `placement.py`. A placement is [x, y, width, angle].
// An image is { data, width, height }, with one value a pixel, three, or a canvas's four.

import { inGrey } from "../paint.js";

export const UNIT = [0, 0, 1, 0];
export const radians = (degrees) => (degrees * Math.PI) / 180;
export const whole = ({ width, height }) => [width / 2, height / 2, width, 0];
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Returns where `face` goes under the move, zoom and turn that takes `source` to `target`. */
export function carried(face, source, target) {
  const [x, y, width, angle] = face;
  const zoom = target[2] / source[2];
  const turn = target[3] - source[3];
  const [cos, sin] = [zoom * Math.cos(radians(turn)), zoom * Math.sin(radians(turn))];
  const [dx, dy] = [x - source[0], y - source[1]];
  const centre = [target[0] + cos * dx - sin * dy, target[1] + sin * dx + cos * dy];
  return [...centre, zoom * width, ((((angle + turn) % 360) + 540) % 360) - 180];
}

/** Returns the indices of the pixels that lie on the face. */
export function ovalOf({ width, height, face, oval: [across, down] }) {
  return Int32Array.from({ length: width * height }, (_, p) => p).filter((p) => {
    const [x, y] = carried([(p % width) + 0.5, Math.floor(p / width) + 0.5, 1, 0], face, UNIT);
    return Math.hypot(x / across, y / down) <= 1;
  });
}

export function greyOf({ data, width, height }) {
  const step = data.length / (width * height);
  return { data: step === 1 ? data : inGrey(data, step), width, height };
}

/** Moves, zooms and turns an image so that `face` lies where the frame has its face. */
export function warp(image, face, frame) {
  const { data, width: w, height: h } = image;
  const { width, height } = frame;
  const stride = data.length / (w * h);
  const channels = Math.min(stride, 3);
  const wanted = Math.ceil(face[2] / frame.face[2] - 0.25);
  const fine = Math.max(1, Math.min(wanted, Math.floor(4096 / Math.max(width, height))));
  const [x0, y0, step, angle] = carried([0.5 / fine, 0.5 / fine, 1 / fine, 0], frame.face, face);
  const [cos, sin] = [step * Math.cos(radians(angle)), step * Math.sin(radians(angle))];

  const result = new Float32Array(width * height * channels);
  const share = 1 / fine ** 2;
  for (let row = 0; row < fine * height; row++) {
    const line = Math.floor(row / fine) * width;
    for (let column = 0; column < fine * width; column++) {
      const x = Math.max(0, Math.min(x0 - 0.5 + cos * column - sin * row, w - 1));
      const y = Math.max(0, Math.min(y0 - 0.5 + sin * column + cos * row, h - 1));
      const left = x | 0;
      const top = y | 0;
      const right = x > left ? stride : 0;
      const below = y > top ? stride * w : 0;
      const to = (line + ((column / fine) | 0)) * channels;
      for (let c = 0, at = (top * w + left) * stride; c < channels; c++, at++) {
        const upper = data[at] + (x - left) * (data[at + right] - data[at]);
        const lower = data[at + below] + (x - left) * (data[at + below + right] - data[at + below]);
        result[to + c] += share * (upper + (y - top) * (lower - upper));
      }
    }
  }
  return { data: result, width, height };
}
