import assert from "node:assert/strict";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { root, scratchFolder } from "./site.js";

/** Long, for a busy machine. Nothing waits this long unless it is about to fail. */
const patienceMs = 40_000;
/** Small, since every pixel is drawn in software. */
export const desktop = { viewport: { width: 640, height: 360 } };
export const phone = { viewport: { width: 667, height: 320 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--autoplay-policy=document-user-activation-required",
  ],
});
after(() => browser.close());

/** Asks until `read` gives something true, and returns that. */
export async function eventually(read, explain = () => read.toString()) {
  for (const end = Date.now() + patienceMs; Date.now() < end; await sleep(40)) {
    const value = await read();
    if (value) {
      return value;
    }
  }
  assert.fail(`waited in vain for ${await explain()}`);
}

/** A new user's browser. Every battle in it has seed 0. */
export async function openTab(t, site, device = desktop) {
  const context = await browser.newContext({ locale: "en-GB", ...device });
  context.setDefaultTimeout(patienceMs);
  await context.addInitScript(() => {
    crypto.getRandomValues = (numbers) => numbers.fill(0);
  });
  const tab = new Tab(t, site, await context.newPage(), device);
  t.after(async () => {
    const errors = [...tab.errors];
    await context.close();
    assert.deepEqual(
      errors.filter((error) => !tab.expectedErrors?.test(error)),
      [],
      "the console has errors or warnings",
    );
  });
  return tab;
}

/** A player at the page. It finds things as the native tests do, by what the window describes. */
export class Tab {
  errors = [];
  /** A pattern for the errors that the test brings about. */
  expectedErrors;
  #session;

  constructor(t, site, page, device) {
    Object.assign(this, { t, site, page, device });
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => {
      // Chromium warns of its own software drawing, and of sound that waits for a click.
      const isChromiums = /GL Driver Message|AudioContext was not allowed/.test(message.text());
      if (["error", "warning"].includes(message.type()) && !isChromiums) {
        this.errors.push(message.text());
      }
    });
  }

  /** Another tab of the same browser. */
  async newTab() {
    const other = new Tab(this.t, this.site, await this.page.context().newPage(), this.device);
    other.errors = this.errors;
    return other;
  }

  /** Writes files as the page stores them, before the game has ever run. */
  async store(files) {
    await this.page.goto(`${this.site.url}blank`);
    await this.page.evaluate(
      ([name, files]) =>
        new Promise((resolve) => {
          const opening = indexedDB.open(name, 1);
          opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore("files");
            for (const [key, { text, modified }] of Object.entries(files)) {
              store.put({ bytes: new TextEncoder().encode(text), modified }, key);
            }
          };
          opening.onsuccess = () => resolve(opening.result.close());
        }),
      [`cardtree-${this.site.manifest.id}`, files],
    );
  }

  /** Opens the game with animations at their fastest. */
  async openFast(query = "") {
    const text = JSON.stringify({ format: 1, speed: 4, reduced_motion: true });
    await this.store({ "settings.json": { text, modified: 0 } });
    return this.open(query);
  }

  async open(query = "") {
    await this.page.goto(this.site.url + query);
    return this.settled();
  }

  async reload() {
    await this.page.reload();
    return this.settled();
  }

  /** Evaluates without counting as the user's gesture, which Playwright's own calls do. */
  async evaluate(expression) {
    const { result, exceptionDetails } = await this.#send("Runtime.evaluate", {
      expression,
      returnByValue: true,
      awaitPromise: true,
    });
    assert.equal(exceptionDetails?.exception.description, undefined);
    return result.value;
  }

  async #send(method, parameters) {
    this.#session ??= await this.page.context().newCDPSession(this.page);
    return this.#session.send(method, parameters);
  }

  /** What the game shows after its next frame, which has all the input so far. */
  describe() {
    return this.evaluate(
      "new Promise((done) => requestAnimationFrame(() => done(globalThis.cardtree?.describe())))",
    );
  }

  until(test) {
    return eventually(
      async () => {
        const screen = await this.describe();
        return screen && test(screen) && screen;
      },
      async () => {
        await this.page.screenshot({ path: path.join(root, "build/browser/failure.png") });
        const words = await this.page.innerText("body");
        return [test, JSON.stringify(await this.describe()), words, ...this.errors].join("\n");
      },
    );
  }

  settled() {
    return this.until((screen) => screen.settled);
  }

  /** The page's coordinates of a widget's name, a button's label, or a point of the stage. */
  async find(what) {
    const spotOf = ({ spots, buttons }) =>
      buttons[what] ??
      Object.entries(spots ?? {}).find(
        ([name]) => name === what || name.startsWith(`${what}#`),
      )?.[1];
    const screen = await this.until((now) => now.settled && (Array.isArray(what) || spotOf(now)));
    const [x, y] = Array.isArray(what) ? what : spotOf(screen);
    const { width, height } = this.page.viewportSize();
    const scale = Math.min(width / 1280, height / 720);
    return { x: width / 2 + (x - 640) * scale, y: height / 2 + (y - 360) * scale };
  }

  /**
   * Puts a finger down, moves it through the other points, and lifts it `ms` later. The events
   * carry that time, so a busy machine cannot make a tap long.
   */
  async touch(points, ms) {
    const timestamp = Date.now() / 1000;
    for (const [index, point] of points.entries()) {
      const type = index === 0 ? "touchStart" : "touchMove";
      await this.#send("Input.dispatchTouchEvent", { type, touchPoints: [point], timestamp });
    }
    const end = { type: "touchEnd", touchPoints: [], timestamp: timestamp + ms / 1000 };
    await this.#send("Input.dispatchTouchEvent", end);
    return this.settled();
  }

  /** Clicks or taps each in turn, as the device does. */
  async press(...targets) {
    for (const target of targets) {
      const point = await this.find(target);
      await (this.device.hasTouch
        ? this.touch([point], 60)
        : this.page.mouse.click(point.x, point.y));
    }
    return this.settled();
  }

  async drag(from, to) {
    const [start, end] = [await this.find(from), await this.find(to)];
    if (this.device.hasTouch) {
      const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
      return this.touch([start, middle, end], 300);
    }
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 2 });
    await this.page.mouse.up();
    return this.settled();
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.settled();
      await this.page.keyboard.press(key);
    }
    return this.settled();
  }

  /** Gives a command as `cardtree run` prints it, such as "play slash#7 0". */
  async give(command, { drags = false } = {}) {
    const [verb, copy, enemy] = command.split(" ");
    if (verb === "end") {
      return this.press("button end_turn");
    }
    const way = [`card ${copy}`, enemy ? `enemy ${enemy}` : "hero 0"];
    return drags ? this.drag(...way) : this.press(...way);
  }

  /** Drops a file on the page, as from a file manager. */
  async drop(file) {
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await this.#send("Input.dispatchDragEvent", { type, x: 200, y: 100, data });
    }
  }

  /** Returns the file that `act` makes the page download. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const file = path.join(scratchFolder(this.t), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /** Waits for the page's own words, outside the canvas. */
  async says(pattern) {
    const words = () => this.page.innerText("body");
    await eventually(
      async () => pattern.test(await words()),
      async () => `${pattern} in: ${await words()}`,
    );
  }

  /** The share of the pixels on the page that are plainly different in an earlier screenshot. */
  async changedSince(earlier) {
    const shots = [earlier, await this.page.screenshot()].map((png) => png.toString("base64"));
    return this.page.evaluate(async (shots) => {
      const pixelsOf = async (png) => {
        const file = await fetch(`data:image/png;base64,${png}`);
        const picture = await createImageBitmap(await file.blob());
        const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        context.drawImage(picture, 0, 0);
        return context.getImageData(0, 0, picture.width, picture.height).data;
      };
      const [a, b] = await Promise.all(shots.map(pixelsOf));
      return (
        (a.filter((value, at) => at % 4 === 1 && Math.abs(value - b[at]) > 8).length * 4) / a.length
      );
    }, shots);
  }
}
