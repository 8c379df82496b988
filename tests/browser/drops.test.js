import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { nativeWin } from "./support/sample.js";
import { cardtreeNative, scratchFolder, serveSite } from "./support/site.js";
import { openTab } from "./support/tab.js";

const shed = fs.readFileSync(new URL("pack/pack.json", import.meta.url), "utf8");

function writeFile(t, name, text) {
  const file = path.join(scratchFolder(t), name);
  fs.writeFileSync(file, text);
  return file;
}

/** `files` has the text of each name. */
function writeZip(t, files) {
  const zip = writeFile(t, "내 팩.zip", "");
  const script = `import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as zip:
    for name, text in json.load(sys.stdin).items():
        zip.writestr(name, text)`;
  execFileSync("python3", ["-c", script, zip], { input: JSON.stringify(files) });
  return zip;
}

test("a dropped replay plays, and a file that is none is refused in plain text", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  await tab.openFast();
  await tab.drop(writeFile(t, "<b>notes.json", "[1, 2"));
  await tab.says(/cannot be opened.*<b>notes\.json:1/s);
  await tab.drop(writeZip(t, { "pack.json": shed }));
  await tab.says(/only an export made with --workbench/);
  await tab.drop(scratchFolder(t));
  await tab.says(/not a folder/);

  const replay = writeFile(t, "승리 (1).json", "");
  const { length } = nativeWin("--record", replay).commands;
  await tab.drop(replay);
  const end = await tab.until((screen) => screen.result === "win" && screen.settled);
  assert.equal(end.caption, `Replay, command ${length} of ${length}`);
  assert.equal((await tab.press("button main_menu")).screen, "menu");

  await tab.page.getByTitle("More").click();
  const picking = tab.page.waitForEvent("filechooser");
  await tab.page.getByRole("button", { name: "Open a replay" }).click();
  await (await picking).setFiles(replay);
  await tab.until((screen) => screen.caption?.startsWith("Replay"));
});

test("an author drops a zipped pack, edits it in the workbench and gets the edit back", async (t) => {
  const device = { viewport: { width: 1000, height: 600 } };
  const tab = await openTab(t, await serveSite(t, "authors"), device);
  await tab.openFast();
  await tab.drop(writeZip(t, { "my shed/pack.json": shed, "__MACOSX/my shed/._pack.json": "?" }));
  const opened = await tab.until((screen) => screen.screen === "workbench");
  assert.deepEqual(opened.real_enemy_hp, [41]);
  assert.doesNotMatch(await tab.page.title(), /cardtree/);
  await tab.keys("F1");
  await tab.give("play poke 0");
  assert.deepEqual((await tab.keys("F1")).real_enemy_hp, [34]);

  await tab.press("Animate", "New", "Create", "part strike", "field cue");
  await tab.keys("Control+a", "9", "1", "Enter");
  await tab.drop(writeFile(t, "replay.json", "{}"));
  await tab.says(/edits that are not saved/);
  await tab.page.getByRole("button", { name: "Close" }).click();
  await tab.press("Save");
  await tab.says(/edits are only in this page/);
  const edits = await tab.download(() =>
    tab.page.getByRole("button", { name: "Download" }).click(),
  );
  const folder = scratchFolder(t);
  execFileSync("python3", ["-m", "zipfile", "--extract", edits, folder]);
  assert.match(fs.readFileSync(path.join(folder, "shed/pack.json"), "utf8"), /"cue": 91\b/);
  cardtreeNative("check", path.join(folder, "shed"));
});

test("a zip that holds no good pack is refused with its reason", async (t) => {
  const tab = await openTab(t, await serveSite(t, "authors"));
  await tab.open();
  const cut = fs.readFileSync(writeZip(t, { "pack.json": shed })).subarray(0, 60);
  for (const [file, reason] of [
    [
      writeZip(t, { "shed/pack.json": shed.replace('"attack": 7', '"attack": ') }),
      /^shed\/pack\.json:4:/m,
    ],
    [writeZip(t, { "notes.txt": "" }), /has no pack\.json/],
    [writeZip(t, { "../../game/game.json": "" }), /lies outside/],
    [writeZip(t, { "a/pack.json": shed, "b/pack.json": shed }), /several packs/],
    [writeFile(t, "cut.zip", cut), /broken/],
  ]) {
    await tab.drop(file);
    await tab.says(reason);
  }
  assert.equal((await tab.settled()).screen, "menu");

  const mod = JSON.stringify({ pack: { id: "mod", format: 2, depends: ["shed"] } });
  await tab.drop(writeZip(t, { "mod\\pack.json": mod, "shed\\pack.json": shed }));
  await tab.until((screen) => screen.screen === "workbench");
});

test("rules too deep for a browser's stack are refused, and the game goes on", async (t) => {
  const tab = await openTab(t, await serveSite(t, "authors"));
  await tab.openFast();
  const nested = (form, times, effect) =>
    times === 0 ? effect : { ...form, effects: [nested(form, times - 1, effect)] };
  const diving = (depth, effect) => (pack) => {
    pack.actions = { dive: { params: ["n"], effects: [effect] } };
    pack.cards.poke.effects = [{ dive: depth }];
  };
  const looping = (pack) => {
    pack.relics = { echo: { triggers: [{ after: "block", effects: [{ block: 1 }] }] } };
    pack.battles.practice.heroes[0].relics = ["echo"];
    pack.cards.poke.effects = [{ block: 1 }];
  };
  const deeper = { dive: "n - 1" };
  for (const [change, notice] of [
    [diving(500, nested({ repeat: "min(n, 1)" }, 20, deeper)), /stack can hold/],
    [diving(590, nested({ for: "heroes.where(n > 0)" }, 38, deeper)), /stack can hold/],
    [looping, /depth limit of 600|stack can hold/],
    [diving(400, { if: "n > 0", then: [deeper] }), /^$/],
  ]) {
    const pack = JSON.parse(shed.replace(/^\/\/.*/, ""));
    change(pack);
    await tab.drop(writeZip(t, { "pack.json": JSON.stringify(pack) }));
    await tab.until((screen) => screen.screen === "workbench");
    await tab.keys("F1");
    assert.match((await tab.give("play poke 0")).notice, notice);
  }
  assert.equal((await tab.keys("F1")).commands, 1);
});
