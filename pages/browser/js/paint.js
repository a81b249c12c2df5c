// Pictures on canvases: grey for faces, and one blue-white-red scale for all that has a sign.

import { el, number } from "./dom.js";

let scale = []; // 255 colours, from `pca_core.images.colours`

export function useScale(colours) {
  scale = colours;
}

export class Picture {
  #context;
  #image;

  constructor({ width, height }, label) {
    this.canvas = canvas(width, height, label);
    this.#context = this.canvas.getContext("2d");
    this.#image = this.#context.createImageData(width, height);
    this.#image.data.fill(255);
  }

  /** Values from `black` to `white`; the canvas rounds and clips them. */
  grey(values, black = 0, white = 255) {
    const { data } = this.#image;
    const gain = 255 / (white - black);
    for (let p = 0, i = 0; p < values.length; p++, i += 4) {
      data[i] = data[i + 1] = data[i + 2] = (values[p] - black) * gain;
    }
    return this.#show();
  }

  signed(values, limit) {
    const { data } = this.#image;
    for (let p = 0, i = 0; p < values.length; p++, i += 4) {
      const colour = scale[Math.round(127 * (1 + Math.max(-1, Math.min(1, values[p] / limit))))];
      data[i] = colour[0];
      data[i + 1] = colour[1];
      data[i + 2] = colour[2];
    }
    return this.#show();
  }

  #show() {
    this.#context.putImageData(this.#image, 0, 0);
    return this.canvas;
  }
}

export function thumbnail(set, index) {
  const { width, height } = set.sheets;
  const picture = canvas(width, height, set.nameOf(index));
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

function canvas(width, height, label) {
  // Smoothing would turn a picture of a few pixels into a blur.
  const look = Math.max(width, height) < 40 ? "ef-picture ef-blocky" : "ef-picture";
  return el("canvas", { width, height, class: look, role: "img", "aria-label": label });
}
