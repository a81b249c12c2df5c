// This repeats `tone.py` and `by_channel.py`: it matches a face to the tone of a set.

import { hasColour, inGrey } from "../paint.js";
import { greyOf, ovalOf, warp } from "./placement.js";

/** Returns the gain and offset that turn a mean and a spread into a brightness and a contrast. */
export function gainAndOffset(mean, spread, brightness, contrast, { leastContrast }) {
  const gain = contrast / Math.max(spread, leastContrast);
  return [gain, brightness - gain * mean];
}

function toneOf(channels) {
  return { gain: channels.map(([gain]) => gain), offset: channels.map(([, offset]) => offset) };
}

const ovals = new Map();

/**
 * Cuts a face out of a colour image, and finds the gain and offset that match it to the set. With
 * `frame.byChannel`, a photo that has colour also gets a match for each channel.
 */
export function cut(image, face, frame) {
  return cutWarped(warp(image, face, frame), frame);
}

/** Does what `cut` does, for an image that is in the frame already. */
export function cutWarped(warped, frame) {
  const { brightness, contrast, tint, mostBalance } = frame;
  const own = tint.length ? warped.data : greyOf(warped).data;
  const key = String([frame.width, frame.height, frame.face]);
  if (!ovals.has(key)) ovals.set(key, ovalOf(frame));
  const oval = ovals.get(key);

  const wanted = (tint.length ? tint : [0]).map((level) => brightness + level);
  const count = wanted.length;
  const grey = (values) => (count === 1 ? values : inGrey(values));
  const mean = (level) => oval.reduce((sum, p) => sum + level(p), 0) / oval.length;
  const means = wanted.map((_, c) => mean((p) => own[count * p + c]));
  const balance = wanted.map((level, c) => {
    const factor = ((level + 1) / (brightness + 1)) * ((grey(means)[0] + 1) / (means[c] + 1));
    return Math.max(1 / mostBalance, Math.min(factor, mostBalance));
  });
  const balanced = grey(own.map((level, i) => level * balance[i % count]));
  const middle = mean((p) => balanced[p]);
  const spread = Math.sqrt(mean((p) => (balanced[p] - middle) ** 2));
  const tone = toneOf(
    wanted.map((level, c) => gainAndOffset(means[c], spread, level, balance[c] * contrast, frame)),
  );
  const isByChannel = frame.byChannel && hasColour(warped.data);
  return { own, tone, colour: isByChannel ? cutChannels(warped.data, oval, frame) : null };
}

/** Matches red, green and blue to the set, each as if it were a grey picture. */
function cutChannels(own, oval, frame) {
  const channels = [];
  for (let c = 0; c < 3; c++) {
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < oval.length; i++) {
      const level = own[3 * oval[i] + c];
      sum += level;
      squares += level * level;
    }
    const mean = sum / oval.length;
    const spread = Math.sqrt(Math.max(0, squares / oval.length - mean ** 2));
    channels.push(gainAndOffset(mean, spread, frame.brightness, frame.contrast, frame));
  }
  return { own, tone: toneOf(channels) };
}
