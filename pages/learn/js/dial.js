// Makes a handle that turns a direction about a centre.

import { angleOf, minus, plus, times, turnBetween, unit } from "../../browser/js/vectors.js";

const PULL = 1.2; // degrees within which a drag lands on a special angle, or nobody would hit it

export function landed(angle, lines) {
  const rests = lines.map((line) => turnBetween(angle, line));
  return angle + (rests.find((rest) => Math.abs(rest) < PULL) ?? 0);
}

/**
 * Makes a handle that turns a line, and returns `show(centre, angle)`. `special()` lists the angles
 * that it snaps to.
 */
export function dial(plane, { label, radius, special = () => [], turn }) {
  let [centre, angle] = [null, 0];
  const handle = plane.handle({
    label: `${label}: drag it, or turn it with the arrow keys`,
    look: "main",
    step: 0,
    say: () => `${Math.round(angle)} degrees`,
    move: (point, keyTurn) => {
      const wanted = keyTurn ? angle + 2 * keyTurn : angleOf(minus(point, centre));
      turn((landed(wanted, special()) + 360) % 360);
    },
  });
  return (newCentre, newAngle) => {
    [centre, angle] = [newCentre, newAngle];
    // Nearer to the centre, or on its other side, if it would otherwise leave the plot.
    const room = (u) =>
      Math.min(
        ...[plane.x, plane.y].map((ends, i) =>
          Math.abs((ends[u[i] > 0 ? 1 : 0] - centre[i]) / (u[i] || 1e-9)),
        ),
      );
    const u = unit(room(unit(angle)) < radius / 3 ? angle + 180 : angle);
    plane.place(handle, plus(centre, times(Math.min(radius, 0.93 * room(u)), u)));
  };
}
