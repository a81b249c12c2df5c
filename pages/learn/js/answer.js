// Reads a typed number, and compares it with the right one.

const CLOSE = 0.03; // near enough to be the right number with too few digits

/**
 * Returns what a text may mean. 0.5, 0,5, 1/2, 50 % and 1/√4 are one number, and 4,608 may be
 * either of two.
 */
export function meaningsOf(typed) {
  const text = typed.replaceAll("−", "-").replace(/[\s±]/g, "").replace(/sqrt/gi, "√");
  if (text.endsWith("%")) return meaningsOf(text.slice(0, -1)).map((value) => value / 100);
  const [top, bottom = "1", ...more] = text.split("/");
  // 1/2√2 could have its root above or below the line.
  if (more.length || /^[^(].*[√*×·]/.test(bottom)) return [];
  return combined(product(top), product(bottom), (above, below) => above / below);
}

/** Reads a number, a root, or one number times either, with or without brackets. */
function product(bracketed) {
  const text = bracketed.replace(/^\((.*)\)$/, "$1");
  const [, factor, root] = text.match(/^(.*?)[*×·]?√(.*)$/) ?? [];
  if (root !== undefined) {
    const factors = plain(/\d/.test(factor) ? factor : `${factor}1`);
    return combined(factors, plain(root.replace(/^\((.*)\)$/, "$1")), (a, b) => a * Math.sqrt(b));
  }
  const [left, right = "1", ...more] = text.split(/[*×·]/);
  return more.length ? [] : combined(plain(left), plain(right), (a, b) => a * b);
}

function combined(lefts, rights, operation) {
  const results = lefts.flatMap((left) => rights.map((right) => operation(left, right)));
  return results.filter(Number.isFinite);
}

function plain(text) {
  const meanings = [];
  if (/^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text)) {
    meanings.push(Number(text.replace(",", ".")));
  }
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text)) {
    meanings.push(Number(text.replaceAll(",", "")));
  }
  return meanings.filter(Number.isFinite);
}

export const matches = (typed, value, tolerance) =>
  meaningsOf(typed).some(
    (meant) => Math.abs(meant - value) <= (tolerance + 1e-12) * Math.abs(value),
  );

/** Tells whether the typed number is the value, rounded to fewer digits than are needed. */
export function isRoundedFrom(typed, value) {
  const digits = typed.replace(/e.*/i, "").replace(/\D/g, "").replace(/^0+/, "").length;
  const rounded = Number(value.toPrecision(Math.min(Math.max(digits, 1), 20)));
  return matches(typed, value, CLOSE) && matches(typed, rounded, 0);
}

/**
 * Reads an exercise's answer into values and a tolerance. A count, which has no decimal point, must
 * be met exactly. An answer with ± may have either sign.
 */
export function expected(written) {
  const value = meaningsOf(written).at(-1);
  const tolerance = /[.%]/.test(written) ? 0.005 : 0;
  return { values: written.startsWith("±") ? [value, -value] : [value], tolerance };
}

/** Judges an answer as "unread", "right", "rounded", "percent" (the % is missing) or "wrong". */
export function verdictOn(typed, { values, tolerance }) {
  if (!meaningsOf(typed).length) return "unread";
  if (values.some((value) => matches(typed, value, tolerance))) return "right";
  if (tolerance && values.some((value) => isRoundedFrom(typed, value))) return "rounded";
  const isShare = values[0] > 0 && values[0] <= 1 && tolerance;
  return isShare && matches(`${typed}%`, values[0], tolerance) ? "percent" : "wrong";
}
