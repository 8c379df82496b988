import assert from "node:assert/strict";
import fs from "node:fs";

import { cardtreeNative } from "./site.js";

/** The sample battle, as the native program wins it from the seed that the tests' browser draws. */
export function nativeWin(...more) {
  const args = ["run", "sample", "--seed", "0", "--bot", "greedy", "--json", ...more];
  const win = JSON.parse(cardtreeNative(...args));
  assert.equal(win.result, "win");
  return win;
}

export function startSampleBattle(tab) {
  return tab.press("The Causeway", "Start");
}

/** Downloads a bug report, has the native program verify it, and returns its last hash. */
export async function reportedHash(tab) {
  const file = await tab.download(() => tab.press("button options", "Bug report"));
  cardtreeNative("verify", file);
  return JSON.parse(fs.readFileSync(file)).commands.at(-1).hash;
}

/** Wins it by drags and by pairs of presses in turn, and checks the hash against the native one. */
export async function winSampleBattle(tab) {
  const { commands, hash } = nativeWin();
  await startSampleBattle(tab);
  for (const [index, command] of commands.entries()) {
    await tab.give(command, { drags: index % 2 === 1 });
  }
  assert.equal((await tab.settled()).result, "win");
  assert.equal(await reportedHash(tab), hash);
}
