// Computes the singular value decomposition, by turning pairs of rows until all are at right
// angles.

import { longDot } from "../../browser/js/vectors.js";

const MOST_SWEEPS = 40;
const SQUARE = 1e-12; // a cosine that counts as zero

/**
 * Computes the SVD by Hestenes's method, as layers that add up to the matrix, largest first. A
 * layer is `column`, of unit length, times `row`, whose length is the singular value, `size`.
 */
export function layersOf(matrix) {
  const rows = matrix.map((row) => Float64Array.from(row));
  const columns = rows.map((_, i) => Float64Array.from(rows, (_row, j) => Number(i === j)));
  const negligible = SQUARE ** 2 * rows.reduce((sum, row) => sum + longDot(row, row), 0);
  for (let sweep = 0, hasTurned = true; hasTurned && sweep < MOST_SWEEPS; sweep++) {
    hasTurned = false;
    const squares = rows.map((row) => longDot(row, row));
    for (let i = 0; i < rows.length; i++) {
      for (let j = i + 1; j < rows.length; j++) {
        const overlap = longDot(rows[i], rows[j]);
        const isEmpty = Math.min(squares[i], squares[j]) <= negligible;
        if (isEmpty || overlap ** 2 <= SQUARE ** 2 * squares[i] * squares[j]) continue;
        const angle = Math.atan2(2 * overlap, squares[i] - squares[j]) / 2;
        turn(rows[i], rows[j], angle);
        turn(columns[i], columns[j], angle);
        squares[i] = longDot(rows[i], rows[i]);
        squares[j] = longDot(rows[j], rows[j]);
        hasTurned = true;
      }
    }
  }
  const layers = rows.map((row, i) => ({
    row,
    column: columns[i],
    size: Math.sqrt(longDot(row, row)),
  }));
  return layers.sort((a, b) => b.size - a.size).slice(0, Math.min(rows.length, rows[0].length));
}

function turn(a, b, angle) {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  for (let i = 0; i < a.length; i++) {
    const first = a[i];
    a[i] = cos * first + sin * b[i];
    b[i] = cos * b[i] - sin * first;
  }
}

/** Returns the sum of some layers, row after row. */
export function sumOf(layers, height, width) {
  const sum = new Float64Array(height * width);
  for (const { column, row } of layers) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) sum[y * width + x] += column[y] * row[x];
    }
  }
  return sum;
}
