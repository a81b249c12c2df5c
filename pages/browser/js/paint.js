// Paints pictures on canvases. Values are one a pixel for grey, or three for colour. With a sign,
// grey pictures get one blue-white-red scale, and colour ones are drawn about mid-grey.

import { el, number } from "./dom.js";

const LEAST_COLOUR = 0.3; // levels
let scale = []; // 255 colours, from `pca_core.images.colours`

export function useScale(colours) {
  scale = colours;
}

export class Picture {
  #context;
  #image;

  constructor({ width, height }, label) {
    this.canvas = blankPicture(width, height, label);
    this.#context = this.canvas.getContext("2d");
    this.#image = this.#context.createImageData(width, height);
    this.#image.data.fill(255);
  }

  /** Paints values that run from `black` to `white`. The canvas rounds and clips them. */
  levels(values, black = 0, white = 255) {
    const { data } = this.#image;
    const gain = 255 / (white - black);
    const next = this.#isColour(values) ? 1 : 0;
    for (let p = 0, i = 0; i < data.length; p += 1 + 2 * next, i += 4) {
      data[i] = (values[p] - black) * gain;
      data[i + 1] = (values[p + next] - black) * gain;
      data[i + 2] = (values[p + 2 * next] - black) * gain;
    }
    return this.#show();
  }

  signed(values, limit) {
    if (this.#isColour(values)) return this.levels(values, -limit, limit);
    const { data } = this.#image;
    for (let p = 0, i = 0; p < values.length; p++, i += 4) {
      const colour = scale[Math.round(127 * (1 + Math.max(-1, Math.min(1, values[p] / limit))))];
      data[i] = colour[0];
      data[i + 1] = colour[1];
      data[i + 2] = colour[2];
    }
    return this.#show();
  }

  #isColour(values) {
    return values.length > this.#image.data.length / 4;
  }

  #show() {
    this.#context.putImageData(this.#image, 0, 0);
    return this.canvas;
  }
}

/** Turns colour into grey, as `channels.in_grey` does. Pixels are `step` apart: 4 on a canvas. */
export function inGrey(values, step = 3) {
  const grey = new Float32Array(values.length / step);
  for (let p = 0, i = 0; p < grey.length; p++, i += step) {
    grey[p] = 0.299 * values[i] + 0.587 * values[i + 1] + 0.114 * values[i + 2];
  }
  return grey;
}

/** Tells whether RGB values show colour. A grey photo that was saved as a colour JPEG does not. */
export function hasColour(values) {
  let apart = 0;
  for (let i = 0; i < values.length; i += 3) {
    apart += Math.abs(values[i] - values[i + 1]) + Math.abs(values[i + 2] - values[i + 1]);
  }
  return apart / values.length > LEAST_COLOUR;
}

/** Returns the values of a canvas's ImageData, with three values a pixel or with one. */
export function levelsOf({ data }, isColour) {
  if (!isColour) return inGrey(data, 4);
  const levels = new Float32Array(0.75 * data.length);
  for (let i = 0, p = 0; i < data.length; i++) if (i % 4 < 3) levels[p++] = data[i];
  return levels;
}

export function thumbnail(set, index) {
  const { width, height } = set.sheets;
  const picture = blankPicture(width, height, set.nameOf(index));
  set.thumbnail(index).then((source) => {
    picture.getContext("2d").drawImage(...source, 0, 0, width, height);
  });
  return picture;
}

export function colourBar(limit, grey = false) {
  const colours = grey ? "#000, #fff" : scale.map((colour) => `rgb(${colour})`).join();
  return el(
    "span",
    { class: "ef-colour-bar" },
    number(-limit),
    el("i", { style: `background: linear-gradient(to right, ${colours})` }),
    `+${number(limit)}`,
  );
}

/** Makes a colour bar with its explanation. `reading` explains red and blue, for grey sets. */
export function signedKey(set, limit, reading) {
  return [colourBar(limit, set.isColour), el("small", {}, set.isColour ? set.aboutGrey : reading)];
}

/** Says how to read an eigenface whose positive and negative values have these colours. */
export function howToRead(plus = "red", minus = "blue") {
  return `With a positive weight, the ${plus} areas get brighter and the ${minus} areas darker.`;
}

export function blankPicture(width, height, label) {
  // Smoothing would turn a picture of a few pixels into a blur.
  const look = Math.max(width, height) < 40 ? "ef-picture ef-blocky" : "ef-picture";
  return el("canvas", { width, height, class: look, role: "img", "aria-label": label });
}
