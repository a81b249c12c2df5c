// Decides where each k lies along the slider. Most of a face arrives with the first few eigenfaces,
// so up to EVEN_UNTIL every k takes the same room, and after that less and less.

const EVEN_UNTIL = 30;
const SQUEEZE = 12;

export function placeOf(k) {
  return k <= EVEN_UNTIL ? k : EVEN_UNTIL + SQUEEZE * Math.log1p((k - EVEN_UNTIL) / SQUEEZE);
}

export function kAt(place) {
  if (place <= EVEN_UNTIL) return place;
  return EVEN_UNTIL + SQUEEZE * Math.expm1((place - EVEN_UNTIL) / SQUEEZE);
}

/** Returns the place of k on the axis, from 0 at the left end to 1 at the right. */
export function shareOf(k, rank) {
  return placeOf(k) / placeOf(rank);
}

/** Round values of k, far enough apart to be read on a phone. */
export function ticks(rank) {
  const round = rank <= 12 ? [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10] : [0, 10, 20, 30, 50, 100, 500];
  return [...round.filter((k) => shareOf(k, rank) < 0.9), rank];
}
