import assert from "node:assert/strict";
import { test } from "node:test";
import { probeViewOf } from "../../pages/recognise/js/probe-view.js";
import { core, loaded } from "./core.js";

test("every probe gets the core's verdict, at every step", async () => {
  const { signal } = new AbortController();
  const view = await probeViewOf(await loaded("orl"), core.probeOptions, signal);
  assert.deepEqual(
    view.methods.map((method) => view.probes.map((probe) => view.verdict(probe, method))),
    core.verdicts,
  );
});
