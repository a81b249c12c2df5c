import { test } from "node:test";
import { cutWarped } from "../../pages/browser/js/finder/tone.js";
import { core, near } from "./core.js";

for (const { frame, pixels, whole, channels } of core.tones) {
  test(`the gain and offset are Python's, for a ${channels ? "grey" : "colour"} set`, () => {
    const image = { data: Float32Array.from(pixels), width: frame.width, height: frame.height };
    const { tone, colour } = cutWarped(image, { ...frame, byChannel: Boolean(channels) });
    near([tone.gain, tone.offset], whole, 0.01);
    if (channels) near([colour.tone.gain, colour.tone.offset], channels, 0.01);
  });
}
