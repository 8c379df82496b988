import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
const program = path.join(root, "build/cardtree");

/** Runs the native program, and returns what it prints. It throws if the program fails. */
export function cardtreeNative(...args) {
  return execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26, cwd: root });
}

/** Starts the native program, for as long as the test lasts. */
export function startNative(t, ...args) {
  const child = spawn(program, args, { cwd: root });
  t.after(() => child.kill());
  const started = { child, out: "", err: "", exit: once(child, "close") };
  child.stdout.on("data", (text) => (started.out += text));
  child.stderr.on("data", (text) => (started.err += text));
  return started;
}

export function scratchFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cardtree-browser-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * Serves an export on loopback as the plainest host would: in a sub-folder, with no compression,
 * and with no type for anything but the page's own files.
 *
 * `site.intercept(name, response, bytes)` may answer a request itself, and then returns true.
 */
export async function serveSite(t, name = "players") {
  const folder = path.join(root, "build/browser", name);
  const page = fs.readFileSync(path.join(folder, "index.html"), "utf8");
  const manifest = JSON.parse(/"application\/json">([^<]*)/.exec(page)[1]);
  const site = { folder, manifest, sent: 0, intercept: () => false };
  site.isLate = (file) => manifest.later.some(({ url }) => url === file);

  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = http.createServer((request, response) => {
    const file = request.url.replace(/^\/game\/|\?.*/g, "") || "index.html";
    if (file === "blank") {
      // A page of the same origin, from which a test can reach the game's storage.
      response.end('<!doctype html><link rel="icon" href="data:,">');
      return;
    }
    if (file.includes("..") || !fs.existsSync(path.join(folder, file))) {
      response.writeHead(404).end();
      return;
    }
    const bytes = fs.readFileSync(path.join(folder, file));
    response.setHeader("Content-Type", types[path.extname(file)] ?? "application/octet-stream");
    if (!site.intercept(file, response, bytes)) {
      site.sent += bytes.length;
      response.end(bytes);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  site.url = `http://127.0.0.1:${server.address().port}/game/`;
  return site;
}
