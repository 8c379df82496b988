// Starts the game, and runs its frames.

/** @import { Game, Manifest } from "./player.js" */
import { offerEdits } from "./edits.js";
import { canvas, element } from "./elements.js";
import { LateFiles, fetchFirst, unpackFirst } from "./fetching.js";
import { downloadFile } from "./files.js";
import { Joining } from "./joining.js";
import { Failure, hideCover, showFailure } from "./messages.js";
import { connectOpening } from "./opening.js";
import createPlayer from "./player.js";
import { connectSound } from "./sound.js";
import { StoredFolder } from "./storage.js";
import { connectTools, showToolsFor } from "./tools.js";
import { useLanguage } from "./words.js";

let hasFailed = false;

/** @param {unknown} error */
function fail(error) {
  if (!hasFailed) {
    hasFailed = true;
    showFailure(error instanceof Failure ? error : new Failure("crashed", error));
  }
}

/**
 * The game cannot go on once its code has been cut short, as by a lack of memory, in any call.
 * @param {unknown} error
 */
function failIfGames(error) {
  if (error instanceof RangeError || /WebAssembly\.Exception|^RuntimeError/.test(String(error))) {
    fail(error);
  }
}

/** Before anything is downloaded. */
function checkBrowser() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    throw new Failure("tooOld");
  }
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Failure("noWebGl");
  }
}

/** @param {Manifest} manifest */
async function load(manifest) {
  const first = fetchFirst(manifest);
  const compiled = first.wasm.then((wasmBinary) =>
    // The game prints only warnings.
    createPlayer({ wasmBinary, printErr: console.warn }).catch((error) => {
      throw new Failure(/CompileError/.test(String(error)) ? "tooOld" : "cannotStart", error);
    }),
  );
  const [player, files] = await Promise.all([compiled, first.files]);
  unpackFirst(player.FS, manifest, files);
  return player;
}

/**
 * Calls `onChange` whenever the function that it returns gets another value.
 * @template T
 * @param {(value: T) => void} onChange
 */
function follower(onChange) {
  /** @type {T | undefined} */
  let last;
  return (/** @type {T} */ value) => {
    if (value !== last) {
      onChange((last = value));
    }
  };
}

/**
 * @param {Game} game
 * @param {StoredFolder} saves
 * @param {LateFiles} lateFiles
 */
function runFrames(game, saves, lateFiles) {
  const followLanguage = follower(useLanguage);
  const followScreen = follower(showToolsFor);
  const frame = () => {
    if (hasFailed) {
      return;
    }
    try {
      lateFiles.follow(game);
      game.frame();
      saves.save();
      followLanguage(game.language());
      followScreen(game.screen());
      requestAnimationFrame(frame);
    } catch (error) {
      fail(error);
      throw error;
    }
  };
  frame();
}

async function start() {
  useLanguage(navigator.language);
  checkBrowser();
  addEventListener("error", (event) => failIfGames(event.error));
  addEventListener("unhandledrejection", (event) => failIfGames(event.reason));
  /** @type {Manifest} */
  const manifest = JSON.parse(element("manifest", HTMLScriptElement).text);
  const { FS, AL, PageGame } = await load(manifest);
  const saves = new StoredFolder(FS, manifest.id);
  await saves.load();

  const game = new PageGame();
  const joining = new Joining(game, manifest.id);
  const error = game.start({
    download: (path) => downloadFile(FS, path),
    joined: (token) => joining.joined(token),
    left: (why) => joining.left(why),
  });
  if (error) {
    throw new Failure("cannotStart", error);
  }
  connectSound(AL);
  connectTools();
  connectOpening(FS, game, manifest.tools);
  if (manifest.tools) {
    offerEdits(game);
  }
  // The game makes its pictures again by itself.
  canvas.addEventListener("webglcontextlost", () => showFailure(new Failure("lostGraphics")));
  canvas.addEventListener("webglcontextrestored", () => hasFailed || hideCover());

  const lateFiles = new LateFiles(FS, manifest);
  runFrames(game, saves, lateFiles);
  hideCover();
  joining.resume();
  // For programs that drive the page.
  const describe = () => ({ ...JSON.parse(game.describe()), missing_files: lateFiles.missing });
  Object.assign(globalThis, { cardtree: { describe } });
}

start().catch(fail);
