// Holds one data set in the browser. `set_files.py` writes the files that this reads.

import { stopWaiting, waitVisibly } from "./delays.js";
import { download } from "./network.js";
import { RunningSum } from "./rebuild.js";

const MOST_SETS = 3; // a basis takes 9 MB or more
const SHEETS_AHEAD = 4;
const SMALL_BASIS = 4.5e6; // values
const sets = new Map();

export function loadSet(address) {
  const set = sets.get(address) ?? load(address);
  sets.delete(address);
  sets.set(address, set);
  if (sets.size > MOST_SETS) sets.delete(sets.keys().next().value);
  return set;
}

async function load(address) {
  const base = new URL(address, document.baseURI);
  const [manifest, firstPart] = await Promise.all([
    download(new URL("manifest-0.json", base), "json"),
    download(new URL("basis-0.bin", base), "arrayBuffer"),
  ]);
  return new FaceSet(base, manifest, firstPart);
}

export function bytes(base64) {
  return Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
}

/**
 * Returns the reconstruction error of a training image for every k. Such an image lies in face
 * space, so its squared error is the sum of the squared weights that are left out.
 */
function errorsOf(weights, d) {
  const squares = [0];
  for (const weight of weights.toReversed()) squares.push(squares.at(-1) + weight ** 2);
  return squares.reverse().map((square) => Math.sqrt(square / d));
}

export class FaceSet {
  // From the manifest.
  count = 0;
  height = 0; // of the pictures, which may be smaller than the set's
  width = 0;
  isColour = false; // then each pixel is three values in a row
  d = 0; // values in one of the set's own images
  rank = 0;
  mean = [0];
  steps = [0];
  scale = null; // of each pixel, if the set is standardised
  kept = [0]; // for k from 0 to the rank
  spreads = [0]; // the standard deviation of each weight
  lowest = [[0]]; // for each eigenface, the faces with the most extreme weights
  highest = [[0]];
  residualLimit = 0; // the ends of the colour scale
  eigenfaceLimit = 0;
  noun = "face";
  words = {};
  aboutGrey = ""; // how to read a colour picture that has a sign
  origins = [0]; // if the set has derived copies: for each face, its original
  people = [{ name: "", faces: [0] }];
  labels = {};
  sheets = { height: 0, width: 0, columns: 0, perSheet: 0 };

  /** This holds one Int16Array for each eigenface that has arrived. Multiply it by `steps[i]`. */
  codes = [];
  onProgress = () => {};
  #base;
  #faces = new Map();
  #sheets = new Map();
  #places = [];
  #parts = 0;
  #loading = false;
  #wanted = 0;

  constructor(base, manifest, firstPart) {
    Object.assign(this, manifest);
    this.#base = base;
    for (const [person, { faces }] of this.people.entries()) {
      for (const [photo, face] of faces.entries()) this.#places[face] = { person, photo };
    }
    this.#addPart(firstPart);
  }

  /** Returns which of `people` a face belongs to, and which of their photos it is. */
  place(index) {
    return this.#places[this.origin(index)];
  }

  origin(index) {
    return this.origins[index] ?? index;
  }

  /** Fetch at least the first `depth` eigenfaces. A small basis is always fetched whole. */
  want(depth) {
    const isSmall = this.rank * this.mean.length <= SMALL_BASIS;
    this.#wanted = isSmall ? this.rank : Math.min(Math.max(depth, this.#wanted), this.rank);
    if (!this.#loading) this.#loadTheRest();
  }

  /** Stop fetching eigenfaces, because the set is no longer on show. */
  rest() {
    this.#wanted = 0;
    stopWaiting(this);
  }

  /** Waits until the first `depth` eigenfaces have arrived. */
  async complete(depth = this.rank) {
    while (this.codes.length < depth) {
      this.want(depth);
      await new Promise((wake) => setTimeout(wake, 50));
    }
  }

  /** Tells whether the set's pictures are smaller than the images that were fitted. */
  get isShrunk() {
    return this.mean.length < this.d;
  }

  nameOf(index) {
    const { person, photo } = this.place(index);
    const which = `${this.noun === "face" ? "photo" : "no."} ${photo + 1}`;
    return `${this.people[person].name}, ${this.origin(index) === index ? "" : "copy of "}${which}`;
  }

  /** Rewrites our own text about faces in the set's words, by the rules of `naming.words`. */
  say(text) {
    const rules = Object.entries(this.words);
    return rules.reduce((said, [from, to]) => said.replace(new RegExp(from, "g"), to), text);
  }

  /** @returns {Promise<Face>} */
  face(index) {
    return once(this.#faces, index, async () => {
      const file = await this.file(`face-${index}.json`);
      const pixels = file.pixels ? bytes(file.pixels) : await this.#rebuilt(file.weights);
      const face = { ...file, pixels, name: this.nameOf(index) };
      return face.errors.length ? face : { ...face, errors: errorsOf(face.weights, this.d) };
    });
  }

  /** Returns the pixels of a fitted face, which all the eigenfaces together give back. */
  async #rebuilt(weights) {
    await this.complete();
    const sum = new RunningSum(this).moveTo(weights, this.rank);
    return new Uint8Array(Uint8ClampedArray.from(sum).buffer);
  }

  /** Returns the first five arguments of `drawImage` for one thumbnail. */
  async thumbnail(index) {
    const { perSheet, columns, width, height } = this.sheets;
    const cell = index % perSheet;
    const sheet = await this.#sheet(Math.floor(index / perSheet));
    return [sheet, (cell % columns) * width, Math.floor(cell / columns) * height, width, height];
  }

  #sheet(number) {
    return once(this.#sheets, number, async () =>
      createImageBitmap(await this.file(`thumbnails-${number}.jpg`, "blob")),
    );
  }

  file(name, read = "json") {
    return download(new URL(name, this.#base), read);
  }

  #addPart(buffer) {
    const bytes = new Uint8Array(buffer);
    const codes = new Int16Array(bytes.length / 2);
    for (let i = 0; i < codes.length; i++) {
      const folded = bytes[i] | (bytes[codes.length + i] << 8);
      codes[i] = (folded >> 1) ^ -(folded & 1);
    }
    this.#parts++;
    const pixels = this.mean.length;
    for (let start = 0; start < codes.length; start += pixels) {
      this.codes.push(codes.subarray(start, start + pixels));
    }
  }

  // One at a time, so that a face that is asked for meanwhile does not queue behind them.
  async #loadTheRest() {
    this.#loading = true;
    while (this.codes.length < this.#wanted) {
      const part = this.file(`basis-${this.#parts}.bin`, "arrayBuffer");
      this.#addPart(await waitVisibly(this, this.say("the other eigenfaces"), part));
      this.onProgress();
    }
    this.#loading = false;
    if (this.codes.length < this.rank) return;
    const sheets = Math.min(SHEETS_AHEAD, this.count / this.sheets.perSheet);
    for (let number = 0; number < sheets; number++) await this.#sheet(number);
  }
}

function once(results, key, make) {
  if (!results.has(key)) results.set(key, make());
  return results.get(key);
}
