// Holds points on a plane that can be dragged, added and removed. Every lab of a chapter has the
// same.

import { sharedState } from "../../browser/js/controls.js";
import { button } from "../../browser/js/dom.js";
import { Plane } from "../../browser/js/plane.js";
import { bestAngle, covariance, meanOf, plus } from "../../browser/js/vectors.js";
import { dial } from "./dial.js";

const FEWEST = 3;
const MOST = 40;

export function loosePoints(start, label) {
  const cloud = sharedState("loose points", { points: start, angle: 70, chosen: 0 });
  const plane = new Plane({ x: [-6, 6], y: [-3.6, 3.6], label, titles: [] });
  const handles = [];

  const add = (point) => {
    const { points } = cloud;
    if (points.length < MOST) cloud.change({ points: [...points, point], chosen: points.length });
  };
  const remove = (index) => {
    if (cloud.points.length <= FEWEST) return;
    const points = cloud.points.filter((_, i) => i !== index);
    cloud.change({ points, chosen: Math.min(index, points.length - 1) });
  };
  plane.onTap(add);

  function newHandle(index) {
    const move = (point) => cloud.change({ points: cloud.points.with(index, point) });
    const handle = plane.handle({ label: `Point ${index + 1}`, step: 0.2, move });
    const choose = () => cloud.change({ chosen: index });
    handle.addEventListener("focus", choose);
    handle.addEventListener("pointerdown", choose);
    handle.addEventListener("keydown", ({ key }) => key === "Delete" && remove(index));
    return handle;
  }

  const somewhere = () =>
    plus(
      meanOf(cloud.points),
      [2, 1].map((r) => r * (Math.random() - 0.5)),
    );
  const adder = button("Add", () => add(somewhere()), { "aria-label": "Add a point" });
  const remover = button("Remove", () => remove(cloud.chosen), {
    "aria-label": "Remove the ringed point",
  });

  return {
    cloud,
    plane,
    buttons: [adder, remover, cloud.resetButton()],
    dial: (label, radius) =>
      dial(plane, {
        label,
        radius,
        special: () => [bestAngle(covariance(cloud.points))],
        turn: (angle) => cloud.change({ angle }),
      }),
    showPoints() {
      const { points, chosen } = cloud;
      while (handles.length < points.length) handles.push(newHandle(handles.length));
      for (const handle of handles.splice(points.length)) handle.remove();
      handles.forEach((handle, i) => {
        plane.place(handle, points[i]);
        handle.classList.toggle("ef-ringed", i === chosen);
      });
      adder.disabled = points.length >= MOST;
      remover.disabled = points.length <= FEWEST;
    },
  };
}
