// Reading a typed number, and comparing it with the right one.

const CLOSE = 0.03; // near enough to be the right number with too few digits

/** What a text may mean: 0.5, 0,5, 1/2 and 50 % are one number, and 4,608 may be either of two. */
export function meaningsOf(typed) {
  const text = typed.replaceAll("−", "-").replace(/\s/g, "");
  if (text.endsWith("%")) return meaningsOf(text.slice(0, -1)).map((value) => value / 100);
  const [top, bottom, ...more] = text.split("/");
  if (more.length) return [];
  if (bottom === undefined) return plain(top);
  const quotients = plain(top).flatMap((above) => plain(bottom).map((below) => above / below));
  return quotients.filter(Number.isFinite);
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

/** Whether it is the value, rounded to fewer digits than are needed. */
export function isRoundedFrom(typed, value) {
  const digits = typed.replace(/e.*/i, "").replace(/\D/g, "").replace(/^0+/, "").length;
  const rounded = Number(value.toPrecision(Math.min(Math.max(digits, 1), 20)));
  return matches(typed, value, CLOSE) && matches(typed, rounded, 0);
}

/**
 * From an exercise's answer as it is written. A whole number must be met exactly, and one with ±
 * may have either sign.
 */
export function expected(written) {
  const value = meaningsOf(written.replace("±", "")).at(-1);
  const tolerance = /[.%]/.test(written) ? 0.005 : 0;
  return { values: written.startsWith("±") ? [value, -value] : [value], tolerance };
}

/** "unread", "right", "rounded", "percent" (the sign is missing) or "wrong". */
export function verdictOn(typed, { values, tolerance }) {
  if (!meaningsOf(typed).length) return "unread";
  if (values.some((value) => matches(typed, value, tolerance))) return "right";
  if (tolerance && values.some((value) => isRoundedFrom(typed, value))) return "rounded";
  const isShare = values[0] > 0 && values[0] <= 1 && tolerance;
  return isShare && matches(`${typed}%`, values[0], tolerance) ? "percent" : "wrong";
}
