// Reads a grey PNG of 16 bits. A browser keeps only the high 8, so a picture that uses 12 of the
// 16 would be almost black. As `load_photo` does, this takes the fewest bits that hold the values.

const USUAL_BITS = [8, 10, 12, 14, 16];
const HEADER = 29; // bytes, up to the end of the first chunk's data

/** Returns { width, height, levels } with levels from 0 to 255, or null for any other file. */
export async function deepGreyOf(file) {
  const header = new DataView(await file.slice(0, HEADER).arrayBuffer());
  const isPng = header.byteLength === HEADER && header.getUint32(0) === 0x89504e47;
  const [bits, colourType, interlace] = isPng ? [24, 25, 28].map((i) => header.getUint8(i)) : [];
  if (bits !== 16 || colourType !== 0 || interlace) return null;

  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  const values = unfiltered(await inflated(file), width, height);
  const highest = values.reduce((most, value) => Math.max(most, value));
  const white = 2 ** USUAL_BITS.find((each) => highest < 2 ** each) - 1;
  const levels = new Uint8ClampedArray(values.length);
  for (let p = 0; p < values.length; p++) levels[p] = (255 * values[p]) / white;
  return { width, height, levels };
}

async function inflated(file) {
  const bytes = new DataView(await file.arrayBuffer());
  const pieces = [];
  // A chunk is its length, its name, its data and a checksum.
  for (let at = 8; at + 8 <= bytes.byteLength; at += 12 + bytes.getUint32(at)) {
    const isImageData = bytes.getUint32(at + 4) === 0x49444154;
    if (isImageData) pieces.push(file.slice(at + 8, at + 8 + bytes.getUint32(at)));
  }
  const stream = new Blob(pieces).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Each row starts with the number of a rule that predicts a byte from its neighbours. */
function unfiltered(bytes, width, height) {
  const stride = 2 * width + 1;
  const values = new Uint16Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = row * stride + 1;
    const predict = PREDICTORS[bytes[start - 1]];
    for (let i = 0; i < 2 * width; i++) {
      const at = start + i;
      const left = i > 1 ? bytes[at - 2] : 0;
      const above = row ? bytes[at - stride] : 0;
      bytes[at] += predict(left, above, row && i > 1 ? bytes[at - stride - 2] : 0);
      if (i % 2) values[row * width + (i >> 1)] = 256 * bytes[at - 1] + bytes[at];
    }
  }
  return values;
}

function paeth(left, above, corner) {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}

const PREDICTORS = [
  () => 0,
  (left) => left,
  (_, above) => above,
  (left, above) => (left + above) >> 1,
  paeth,
];
