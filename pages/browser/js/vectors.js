// Does PCA in the plane, quickly enough to follow a finger. It is tested against `pca_core`.

export const ORIGIN = [0, 0];

export const plus = (p, q) => [p[0] + q[0], p[1] + q[1]];
export const minus = (p, q) => [p[0] - q[0], p[1] - q[1]];
export const times = (factor, p) => [factor * p[0], factor * p[1]];
export const dot = (p, q) => p[0] * q[0] + p[1] * q[1];
export const across = (p) => [-p[1], p[0]];
export const apply = (matrix, p) => matrix.map((row) => dot(row, p));

/** Returns the unit vector at an angle, in degrees anticlockwise from the right. */
export const unit = (angle) => [Math.cos, Math.sin].map((f) => f((angle * Math.PI) / 180));
export const angleOf = (p) => ((Math.atan2(p[1], p[0]) * 180) / Math.PI + 360) % 360;

/** Returns the turn from one line to another, from -90 to 90 degrees. */
export const turnBetween = (from, to) => ((((to - from) % 180) + 270) % 180) - 90;

export const meanOf = (points) => times(1 / points.length, points.reduce(plus, ORIGIN));

export function covariance(points, centre = meanOf(points), divisor = points.length - 1) {
  const rows = points.map((point) => minus(point, centre));
  const entry = (i, j) => rows.reduce((sum, row) => sum + row[i] * row[j], 0) / divisor;
  return [0, 1].map((i) => [entry(i, 0), entry(i, 1)]);
}

export const varianceAlong = (C, u) => dot(u, apply(C, u));

/** Returns the angle of the first eigenvector of a symmetric matrix, from 0 to 180 degrees. */
export const bestAngle = (C) => angleOf([C[0][0] - C[1][1], 2 * C[0][1]]) / 2;

/** Returns the nearest point on the line through `centre` along the unit vector `u`. */
export const foot = (point, centre, u) => plus(centre, times(dot(minus(point, centre), u), u));

/** Returns the dot product of two vectors of any length. */
export function longDot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
