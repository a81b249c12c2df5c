import assert from "node:assert/strict";
import { test } from "node:test";
import { robustAxis } from "../../pages/beyond/js/outliers.js";
import * as v from "../../pages/browser/js/vectors.js";
import { moved } from "../../pages/your_face/js/gestures.js";
import { core, near } from "./core.js";

test("PCA in the plane gives the core's mean, axis, variances and projections", () => {
  for (const { points, mean, covariance, axis, variances, feet } of core.planes) {
    const C = v.covariance(points);
    const u = v.unit(v.bestAngle(C));
    near([v.meanOf(points), C], [mean, covariance]);
    near(v.turnBetween(v.bestAngle(C), v.angleOf(axis)), 0);
    near([v.varianceAlong(C, u), v.varianceAlong(C, v.across(u))], variances);
    near(
      points.map((point) => v.foot(point, mean, u)),
      feet,
    );
  }
});

test("the robust axis is that of robust_fit", () => {
  for (const { points, robust } of core.planes) {
    const { mean, angle, influence, converged } = robustAxis(points);
    near([mean, influence], [robust.mean, robust.influence], 1e-5);
    near(v.turnBetween(angle, v.angleOf(robust.axes[0])), 0, 1e-4);
    assert.equal(converged, robust.converged);
  }
});

test("a gesture moves a placement as the core's geometry does", () => {
  for (const [before, change, after] of core.gestures) near(moved(before, change), after);
});
