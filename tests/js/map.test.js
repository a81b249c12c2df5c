import assert from "node:assert/strict";
import { test } from "node:test";
import { faceAt } from "../../pages/browser/js/map/axis-ends.js";
import { cloudOf, rangesOf, windowRound, zoomWithin } from "../../pages/browser/js/map/cloud.js";
import { fromTheEdge, spacedOut } from "../../pages/browser/js/map/spacing.js";
import { core, loaded, near } from "./core.js";

const orl = await loaded("orl");
const cloud = await cloudOf(orl, [14, 2]);
const whole = windowRound(cloud.places);

test("the points lie at the core's weights, and a place has the core's face", () => {
  near(cloud.places, core.map.places, 0.5);
  near(faceAt(orl, [14, 2], [900, -2500]), core.map.face, 0.5);
});

test("the cloud fills its window, and no zoom leaves that", () => {
  const ys = cloud.places.map(([, y]) => y);
  assert(Math.max(...ys) - Math.min(...ys) > 0.85 * whole.sides[1]);
  const [across, up] = rangesOf(whole, null);
  const [zoomedAcross, zoomedUp] = rangesOf(whole, zoomWithin(whole, 3, [1e9, -1e9]));
  near([zoomedAcross[1], zoomedUp[0]], [across[1], up[0]], 1e-6);
});

test("thumbnails never overlap, no other would fit, and a larger map has more", () => {
  const size = [30, 36];
  const counts = [400, 800, 1600].map((side) => {
    const chart = [side, side];
    const spots = cloud.places.map((place) =>
      place.map((at, axis) => side * (0.5 + (at - whole.centre[axis]) / whole.sides[axis])),
    );
    const taken = spacedOut(fromTheEdge(spots, chart), spots, size, chart);
    const within = (point, gap) =>
      taken.filter((other) =>
        size.every((room, axis) => Math.abs(spots[point][axis] - spots[other][axis]) < room + gap),
      );
    assert(taken.every((point) => within(point, 0).length === 1));
    assert(spots.every((_, point) => within(point, 2).length > 0));
    return taken.length;
  });
  assert(counts[0] < counts[1] && counts[1] < counts[2]);
});
