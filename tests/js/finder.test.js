import assert from "node:assert/strict";
import { test } from "node:test";
import { detect, findFaces } from "../../pages/browser/js/finder/finder.js";
import { Follower } from "../../pages/browser/js/finder/follower.js";
import { learn } from "../../pages/browser/js/finder/knowledge.js";
import { apart, greyOf, warp } from "../../pages/browser/js/finder/placement.js";
import { cut } from "../../pages/browser/js/finder/tone.js";
import { project } from "../../pages/browser/js/project.js";
import { FaceSum } from "../../pages/browser/js/rebuild.js";
import { loaded, near, read } from "./core.js";

const core = JSON.parse(read("finder.json"));
learn(core.knowledge);
const stills = core.stills.map((still) => ({ ...still, data: read(still.name) }));
const [astronaut] = stills;

test("the cascade goes with its authors' notice", () => {
  assert.match(core.knowledge.cascade.notice, /Rainer Lienhart.*Redistribution/s);
});

for (const still of stills) {
  test(`${still.name}: the boxes are OpenCV's`, () => {
    // A grey level that rounds the other way can cost a vote, and with it a box that had few.
    const boxes = detect(greyOf(still), 400).map(({ face, votes }) => [...face, votes]);
    const [ours, theirs] = [boxes, still.boxes].map((all) => all.filter((box) => box[4] > 5));
    near(
      ours.sort((a, b) => a[0] - b[0]),
      theirs,
      5,
    );
  });

  test(`${still.name}: the faces are Python's`, () => {
    const faces = findFaces(greyOf(still));
    assert.equal(faces.length, still.faces.length);
    faces.forEach((face, i) => {
      near(face.slice(0, 3), still.faces[i].slice(0, 3), 0.03 * face[2]);
      near(face[3], still.faces[i][3], 2);
    });
  });
}

for (const [name, { frame, own, weights, errors }] of Object.entries(astronaut.cuts)) {
  test(`on ${name}, the crop, the weights and the errors are Python's`, async () => {
    const [set, ours] = [await loaded(name), cut(astronaut, astronaut.faces[0], frame)];
    near(ours.own, own, 3); // OpenCV places its samples to a 32nd of a pixel
    const face = project(set, { ...ours, own: Float32Array.from(own.flat(2)) }, set.rank);
    near(
      face.weights.map((w, i) => (w - weights[i]) / set.spreads[i]),
      weights.map(() => 0),
      0.05,
    );
    near(face.errors, errors, 0.05);
  });
}

for (const [name, { frame, weights, colour }] of Object.entries(astronaut.cuts)) {
  if (!colour) continue;
  test(`on ${name}, colour by channel is Python's`, async () => {
    const set = await loaded(name);
    const ours = cut(astronaut, astronaut.faces[0], { ...frame, byChannel: true });
    near(ours.colour.own, colour.own, 3);
    const own = Float32Array.from(colour.own.flat(2));
    const face = project(set, { ...ours, colour: { ...ours.colour, own } }, set.rank);
    const inSpreads = (all) => all.map((weight, i) => weight / set.spreads[i]);
    near(face.channels.map(inSpreads), colour.weights.map(inSpreads), 0.05);
    near(inSpreads(face.weights), inSpreads(weights), 0.2);

    const expected = colour.rebuilt.flat(2);
    near(new FaceSum(set).levels(face, 25), expected, 0.5);
    const live = project(set, { ...ours, colour: { ...ours.colour, own } }, 25, (k) => k === 25);
    near(new FaceSum(set).levels(live, 25), expected, 0.5);
    const squares = expected.reduce((sum, level, i) => sum + (level - own[i]) ** 2, 0);
    near([face.errors[25], live.errors[25]], Array(2).fill(Math.sqrt(squares / own.length)), 0.05);
  });
}

test("a grey photo stays grey", () => {
  const [, group] = stills;
  const frame = { ...Object.values(group.cuts)[0].frame, byChannel: true };
  assert.equal(cut(group, group.faces[0], frame).colour, null);
});

test("a face is followed, held still, lost, and found again within a second", () => {
  const follower = new Follower();
  const filmed = (face) => warp(astronaut, astronaut.faces[0], { width: 320, height: 240, face });
  const next = (face) => follower.next(filmed(face));
  const settled = (face, frames) => Array.from({ length: frames }, () => next(face)).at(-1);
  settled([160, 120, 60, 0], 4);
  for (let i = 1; i <= 30; i++) {
    const truth = [160 + 2 * i, 120 - i, 60 * 2 ** (i / 30), i / 2];
    assert(apart(next(truth), truth) < truth[2] / 10);
  }
  near(settled([220, 90, 120, 15], 20), settled([220, 90, 120, 15], 5), 0.5);
  assert.equal(settled([900, 900, 60, 0], 15), null);
  near(settled([80, 150, 70, -10], 30), [80, 150, 70, -10], 5);
});
