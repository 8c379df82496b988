import assert from "node:assert/strict";
import { test } from "node:test";

import { winSampleBattle } from "./support/sample.js";
import { serveSite } from "./support/site.js";
import { eventually, openTab, phone } from "./support/tab.js";

test("a finger wins the sample battle on a phone held sideways", async (t) => {
  const tab = await openTab(t, await serveSite(t), phone);
  await tab.openFast();
  await winSampleBattle(tab);
});

test("a finger scrolls a list without pressing it, and a long touch presses nothing", async (t) => {
  const tab = await openTab(t, await serveSite(t), phone);
  await tab.open();
  const top = await tab.press("Codex");
  const scrolled = await tab.drag([170, 640], [170, 200]);
  assert.equal(scrolled.entry, top.entry);
  const [later] = Object.keys(scrolled.buttons).slice(-3);
  assert.ok(!(later in top.buttons), `${later} was in view already`);

  assert.equal((await tab.touch([await tab.find(later)], 900)).entry, top.entry);
  assert.notEqual((await tab.press(later)).entry, top.entry);
});

test("sound starts at the first touch", async (t) => {
  const tab = await openTab(t, await serveSite(t), phone);
  // Listens to whatever is sent to the loudspeaker.
  await tab.page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      if (to instanceof AudioDestinationNode) {
        globalThis.ear = connect.call(this, new AnalyserNode(this.context));
      }
      return connect.call(this, to);
    };
    globalThis.loudness = () => {
      const samples = new Float32Array(2048);
      globalThis.ear.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };
  });
  await tab.open();
  await tab.until((screen) => screen.missing_files === 0);
  assert.deepEqual(await tab.evaluate("[ear.context.state, loudness()]"), ["suspended", 0]);
  await tab.press([800, 200]);
  await eventually(() => tab.evaluate("loudness() > 0.01"));
});

test("a phone that is held upright asks to be turned, in its own language", async (t) => {
  const upright = { ...phone, viewport: { width: 320, height: 568 }, locale: "ko-KR" };
  const tab = await openTab(t, await serveSite(t), upright);
  assert.ok("시작" in (await tab.open()).buttons);
  await tab.says(/가로로/);
  await tab.page.setViewportSize(phone.viewport);
  assert.equal(await tab.page.isVisible("#sideways"), false);
});
