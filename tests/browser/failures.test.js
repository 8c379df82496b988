import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { startSampleBattle } from "./support/sample.js";
import { serveSite } from "./support/site.js";
import { openTab } from "./support/tab.js";

const failedRequest = /Failed to load resource/;

test("a browser without WebGL 2 is told so, before the game is downloaded", async (t) => {
  const site = await serveSite(t);
  const tab = await openTab(t, site);
  await tab.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.page.goto(site.url);
  await tab.says(/needs WebGL 2/);
  assert.ok(site.sent < site.manifest.wasm.bytes);
});

test("a browser that cannot compile the game is told to update", async (t) => {
  const site = await serveSite(t);
  site.intercept = (file, response) =>
    file === site.manifest.wasm.url && response.end(gzipSync("\0asm\x63\0\0\0"));
  const tab = await openTab(t, site);
  tab.expectedErrors = /CompileError/;
  await tab.page.goto(site.url);
  await tab.says(/too old/);
});

test("a failed download gets a message, and Reload recovers", async (t) => {
  const site = await serveSite(t);
  const { wasm, first } = site.manifest;
  const tab = await openTab(t, site);
  tab.expectedErrors = failedRequest;
  for (const breaks of [
    (file, response) => file.endsWith("/storage.js") && response.writeHead(503).end(),
    (file, response) => file === wasm.url && response.writeHead(404).end(),
    (file, response, bytes) => file === first.url && response.end(bytes.subarray(0, 9999)),
    (file, response) => file === first.url && response.end("<h1>Please sign in</h1>"),
  ]) {
    site.intercept = breaks;
    await tab.page.goto(site.url);
    await tab.says(/could not be downloaded/);
  }
  site.intercept = () => false;
  await tab.page.getByRole("button", { name: "Reload" }).click();
  assert.equal((await tab.settled()).screen, "menu");
});

test("downloads that fail for a while are tried again", async (t) => {
  const site = await serveSite(t);
  let cuts = 1;
  site.intercept = (file, response) =>
    (site.isLate(file) || (file === site.manifest.first.url && cuts-- > 0)) &&
    response.writeHead(503).end();
  const tab = await openTab(t, site);
  tab.expectedErrors = failedRequest;
  await tab.open();
  await tab.says(/have not come yet/);
  site.intercept = () => false;
  await tab.until((screen) => screen.missing_files === 0);
  assert.equal(await tab.page.innerText("#notices"), "");
});

test("a page that is opened from a disk says that it needs a server", async (t) => {
  const site = await serveSite(t);
  const tab = await openTab(t, site);
  tab.expectedErrors = /CORS|Failed to load resource/;
  await tab.page.goto(pathToFileURL(path.join(site.folder, "index.html")).href);
  await tab.says(/Put its folder on a web server/);
});

test("with storage refused, the player is told and can play", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  await tab.page.addInitScript(() => {
    for (const name of ["indexedDB", "sessionStorage"]) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await tab.open();
  await tab.says(/does not let the game save/);
  await tab.page.getByRole("button", { name: "Close" }).click();
  await startSampleBattle(tab);
  assert.equal((await tab.keys("=", "=", "=", "=", "e")).turn, 2);
});

test("what a full disk refused is stored once there is room", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  await tab.openFast();
  await startSampleBattle(tab);
  await tab.evaluate(`{
    globalThis.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
  }`);
  await tab.give("end");
  await tab.says(/does not let the game save/);
  await tab.evaluate("void (IDBObjectStore.prototype.put = put)");
  await tab.keys("-");
  await tab.says(/^(?!.*save)/s);
  assert.equal((await tab.reload()).saves, 1);
});

test("a lost GL context gets a message, and then the same picture again", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  await tab.open();
  await tab.until((screen) => screen.missing_files === 0);
  await tab.press("Codex");
  const before = await tab.page.screenshot();
  await tab.evaluate(`{
    globalThis.gl = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    gl.loseContext();
  }`);
  tab.expectedErrors = /CONTEXT_LOST_WEBGL/;
  await tab.says(/taken the game's graphics away/);
  assert.ok((await tab.changedSince(before)) > 0.3);
  await tab.evaluate("gl.restoreContext()");
  await tab.page.locator("#cover").waitFor({ state: "hidden" });
  await tab.settled();
  assert.ok((await tab.changedSince(before)) < 0.002);
});

test("a crash gets a message, and Reload goes on from the save", async (t) => {
  const tab = await openTab(t, await serveSite(t));
  await tab.openFast();
  await startSampleBattle(tab);
  await tab.give("end");
  tab.expectedErrors = /no memory/;
  await tab.evaluate(`void (WebGL2RenderingContext.prototype.bufferData = () => {
    throw new RangeError("no memory");
  })`);
  await tab.page.mouse.move(300, 100);
  await tab.says(/has stopped.*no memory/s);
  await tab.page.getByRole("button", { name: "Reload" }).click();
  assert.equal((await tab.until((screen) => screen.screen === "menu")).saves, 1);
});
