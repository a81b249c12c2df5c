import assert from "node:assert/strict";
import { test } from "node:test";
import { probeViewOf } from "../../pages/recognise/js/probe-view.js";
import { core, loaded } from "./core.js";

test("every probe gets the core's verdict", async () => {
  const { signal } = new AbortController();
  const { probes, verdict } = probeViewOf(await loaded("orl"), core.probeOptions, signal);
  assert.deepEqual(
    probes.map((probe) => verdict(probe)),
    core.verdicts,
  );
});
