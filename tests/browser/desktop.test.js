import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { startSampleBattle, winSampleBattle } from "./support/sample.js";
import { serveSite } from "./support/site.js";
import { desktop, eventually, openTab } from "./support/tab.js";

test("the mouse wins the sample battle, and its bug report verifies natively", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  const title = await tab.openFast();
  assert.equal(await tab.page.title(), "Last Light");
  assert.equal(title.buttons.Quit, undefined);
  await winSampleBattle(tab);
  assert.equal((await tab.press("button options")).buttons.Workbench, undefined);
});

test("the sample is playable after at most 6 MB, and the rest follows", async (t) => {
  const site = await serveSite(t);
  const held = [];
  site.intercept = (file, response, bytes) => {
    if (file === site.manifest.first.url) {
      site.sent += bytes.length;
      response.write(bytes.subarray(0, 1000));
      held.push(() => response.end(bytes.subarray(1000)));
      return true;
    }
    return site.isLate(file) && held.push(() => response.end(bytes));
  };
  const tab = await openTab(t, site);
  await tab.page.goto(site.url);
  const { wasm, first } = site.manifest;
  const progress = tab.page.getByRole("progressbar", { name: "Loading" });
  const share = wasm.bytes / (wasm.bytes + first.bytes);
  await eventually(async () => Math.abs((await progress.getAttribute("value")) - share) < 0.01);
  held.shift()();

  await startSampleBattle(tab);
  const { turn, missing_files } = await tab.give("end");
  assert.deepEqual([turn, missing_files], [2, site.manifest.later.length]);
  t.diagnostic(`played after ${site.sent} bytes`);
  assert.ok(site.sent > wasm.bytes + first.bytes && site.sent <= 6_000_000, `${site.sent} bytes`);

  site.intercept = () => false;
  held.forEach((finish) => finish());
  await tab.until((screen) => screen.missing_files === 0);
});

test("a run goes on after a reload and after a closed tab, with its settings", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  await tab.openFast();
  let screen = await tab.press("Start");
  while (!screen.spots["button end_turn"]) {
    const ways = Object.keys(screen.spots).filter((name) => /^(page )?option|^place/.test(name));
    screen = await tab.press(ways[0]);
  }
  const before = await tab.give("end");
  assert.deepEqual([before.floor, before.turn], [1, 2]);

  assert.equal((await tab.reload()).saves, 1);
  const after = await tab.keys("Enter");
  assert.deepEqual(Object.keys(after.spots), Object.keys(before.spots));
  await tab.give("end");
  await tab.press("button options", "한국어");
  const again = await tab.newTab();
  await tab.page.close();

  await again.open();
  assert.equal(await again.page.getAttribute("html", "lang"), "ko");
  assert.equal((await again.keys("Enter")).turn, 3);
});

test("two tabs keep each other's saves", async (t) => {
  const first = await openTab(t, await serveSite(t));
  await first.openFast();
  const second = await first.newTab();
  await second.open();
  for (const tab of [first, second]) {
    await tab.page.bringToFront();
    await startSampleBattle(tab);
    await tab.give("end");
  }
  await first.page.close();
  assert.equal((await second.reload()).saves, 2);
});

test("what release 1 stored is read", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  await tab.store(JSON.parse(fs.readFileSync(new URL("frozen/storage-1.json", import.meta.url))));
  const title = await tab.open();
  assert.deepEqual([title.past_runs, "開始" in title.buttons], [1, true]);
});

test("the keyboard plays, and Hint and Auto think while frames go on", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  await tab.openFast();
  await startSampleBattle(tab);
  assert.equal((await tab.keys("e")).turn, 2);
  // Counted in the page, which sees every frame.
  await tab.evaluate(`void (globalThis.counted = new Promise((done) => {
    const count = (frames) =>
      requestAnimationFrame(() => (cardtree.describe().settled ? done(frames) : count(frames + 1)));
    addEventListener("keydown", () => count(0), { once: true, capture: true });
  }))`);
  await tab.page.keyboard.press("h");
  await tab.settled();
  const frames = await tab.evaluate("counted");
  t.diagnostic(`the hint took ${frames} frames`);
  assert.ok(frames > 10, `the hint took ${frames} frames`);
  await tab.page.keyboard.press("a");
  await tab.until((screen) => screen.result === "win");
});

test("the game fills the page or the screen at any density, and the wheel scrolls it", async (t) => {
  const tab = await openTab(t, await serveSite(t), { ...desktop, deviceScaleFactor: 1.5 });
  assert.ok(!("The Old Road" in (await tab.open()).buttons));
  const sizes = "[canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]";
  assert.deepEqual(await tab.evaluate(sizes), [640, 360, 960, 540]);
  await tab.page.mouse.move(80, 200);
  await tab.page.mouse.wheel(0, 500);
  await tab.until((screen) => "The Old Road" in screen.buttons);
  await tab.page.setViewportSize({ width: 500, height: 400 });
  assert.equal((await tab.press("Options")).screen, "dialog");
  assert.deepEqual(await tab.evaluate(sizes), [500, 400, 750, 600]);

  await tab.page.getByRole("button", { name: "Full screen" }).click();
  await eventually(() => tab.evaluate("document.fullscreenElement !== null"));
  assert.equal((await tab.keys("Escape")).screen, "menu", "the game has the keyboard again");
});
