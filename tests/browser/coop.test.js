import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { cardtreeNative, scratchFolder, serveSite, startNative } from "./support/site.js";
import { eventually, openTab } from "./support/tab.js";

async function serveBattle(t, ...more) {
  const replay = path.join(scratchFolder(t), "battle.json");
  const ports = ["--port", "0", "--web-port", "0"];
  const flags = [...ports, "--seed", "2", "--code", "moth", "--record", replay];
  const server = startNative(t, "serve", "old_road", ...flags, ...more);
  const [url] = await eventually(
    () => /ws:\/\/\S+(?=\n)/.exec(server.out),
    () => server.out + server.err,
  );
  return { server, replay, url, address: /127\.0\.0\.1:\d+/.exec(server.out)[0] };
}

/** A client has its own numbers for the cards. */
const withoutCopy = (command) => command.replace(/#\d+/, "");

async function joinByForm(tab, address, code) {
  await tab.page.getByLabel("Server address").fill(address);
  await tab.page.getByLabel("Join code").fill(code);
  await tab.page.getByRole("button", { name: "Join", exact: true }).click();
}

test("the page plays co-op with a native client, and keeps its seat over a reload", async (t) => {
  // The server takes up a battle that a bot wins in its next turn.
  const won = JSON.parse(
    cardtreeNative("run", "old_road", "--seed", "2", "--bot", "greedy", "--json"),
  );
  const turns = won.commands.join("; ").split(/(?<=hero 1 end); /);
  const turn = turns.length - 1;
  const played = turns.slice(0, turn - 1).join("; ");
  const { replay, url, address } = await serveBattle(t, "--do", played);
  const tab = await openTab(t, await serveSite(t));
  await tab.openFast(`?join=${url}&code=moth`);
  assert.equal((await tab.until((screen) => screen.screen === "battle")).hero, 0);
  const own = turns[turn - 1].split("; ").filter((command) => !command.startsWith("hero 1"));
  for (const command of own) {
    await tab.give(withoutCopy(command));
  }

  await tab.reload();
  let screen = await tab.until((now) => now.screen === "battle" && now.settled);
  assert.deepEqual([screen.hero, screen.turn], [0, turn]);
  const native = startNative(t, "join", address, "--code", "moth", "--bot", "greedy", "--json");
  await tab.until((now) => now.turn === turn + 1);
  await tab.keys("a");
  screen = await tab.until((now) => now.result !== "ongoing" && now.settled);

  assert.deepEqual(await native.exit, [0, null], native.err);
  const { result, seat, turn: lastTurn } = JSON.parse(native.out);
  assert.deepEqual([screen.result, screen.turn, result, seat], ["win", lastTurn, "win", 1]);
  const { commands } = JSON.parse(fs.readFileSync(replay));
  assert.equal(commands.at(-1).changes.at(-1), "command: result ongoing -> win");
  const given = commands.slice(played.split("; ").length).map((command) => command.do);
  assert.deepEqual(given.slice(0, own.length).map(withoutCopy), own.map(withoutCopy));
  cardtreeNative("verify", replay);

  assert.equal((await tab.press("button main_menu")).screen, "menu");
  assert.equal(tab.page.url(), tab.site.url);
});

test("the form says why it could not join, and then joins", async (t) => {
  const strict = await serveBattle(t, "--origin", "https://games.example");
  const { url } = await serveBattle(t);
  const tab = await openTab(t, await serveSite(t));
  tab.expectedErrors = /WebSocket connection to .* failed/;
  await tab.open();
  await tab.page.getByTitle("More").click();
  await tab.page.getByRole("button", { name: "Join a game" }).click();

  await joinByForm(tab, strict.url, "moth");
  await tab.says(/Could not join.*does not allow this site/);
  await joinByForm(tab, url, "mouse");
  await tab.says(/Could not join.*code/);
  await joinByForm(tab, ` ${url.replace("ws://", "")} `, "moth ");
  await tab.until((screen) => screen.screen === "battle");
  assert.equal((await tab.press("button options", "Main menu")).screen, "menu");
});
