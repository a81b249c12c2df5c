import assert from "node:assert/strict";
import { test } from "node:test";
import { loadSet } from "../../pages/browser/js/face-set.js";
import { adjust } from "../../pages/explore/js/on-site.js";
import { core } from "./core.js";

for (const { stored, facts, choices, drawn } of core.charts) {
  test(`the site's ${facts.kind} is the app's`, async () => {
    await adjust(stored, facts, { set: await loadSet("orl/") }, choices);
    assert.deepEqual(stored, drawn);
  });
}
