// Fetches an export's files: first what the game needs to start, then the rest while it is played.

/** @import { Download, FileSystem, Game, LateFile, Manifest } from "./player.js" */
import { gameFolder, writeFile } from "./files.js";
import { Failure, hideNotice, showNotice, showProgress } from "./messages.js";

/** A download that brings nothing for this long has failed. */
const longestSilenceMs = 30_000;
const firstTries = 3;
const lateFilesAtOnce = 2;
/** The player is told once late files have failed this often in a row. */
const failuresBeforeNotice = 4;

/** @param {number} failures */
function pauseAfter(failures) {
  return new Promise((resume) => setTimeout(resume, Math.min(250 * 2 ** failures, 15_000)));
}

/**
 * Each file is gzipped by `export`, so that no server needs to compress it.
 * @param {Download} download
 * @param {boolean} isRetry
 * @param {(bytes: number) => void} [onProgress] gets the bytes so far
 */
async function fetchAndUnzip({ url }, isRetry, onProgress) {
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), longestSilenceMs);
  let watching = watch();
  let bytes = 0;
  try {
    // A retry must not get the same broken copy from the cache.
    const cache = isRetry ? "reload" : "default";
    const response = await fetch(url, { signal: stop.signal, cache });
    if (!response.ok || !response.body) {
      throw new Error(`${url}: HTTP ${response.status}`);
    }
    const counter = new TransformStream({
      transform(chunk, output) {
        clearTimeout(watching);
        watching = watch();
        bytes += chunk.length;
        onProgress?.(bytes);
        output.enqueue(chunk);
      },
    });
    const unzipped = response.body
      .pipeThrough(counter)
      .pipeThrough(new DecompressionStream("gzip"));
    return await new Response(unzipped).arrayBuffer();
  } finally {
    clearTimeout(watching);
  }
}

/**
 * Starts the two first downloads, and shows their progress.
 * @param {Manifest} manifest
 */
export function fetchFirst({ wasm, first }) {
  /** @type {Map<Download, number>} */
  const come = new Map();
  /** @param {Download} download */
  const withRetries = async (download) => {
    for (let failures = 0; ; await pauseAfter(failures)) {
      try {
        return await fetchAndUnzip(download, failures > 0, (bytes) => {
          come.set(download, bytes);
          const sum = (come.get(wasm) ?? 0) + (come.get(first) ?? 0);
          showProgress(sum / (wasm.bytes + first.bytes));
        });
      } catch (error) {
        if (++failures === firstTries) {
          throw new Failure("noDownload", error);
        }
      }
    }
  };
  return { wasm: withRetries(wasm), files: withRetries(first) };
}

/**
 * @param {FileSystem} fs
 * @param {Manifest} manifest
 * @param {ArrayBuffer} bytes of the first download
 */
export function unpackFirst(fs, manifest, bytes) {
  let start = 0;
  for (const { path, size } of manifest.first.files) {
    writeFile(fs, `${gameFolder}/${path}`, new Uint8Array(bytes.slice(start, start + size)));
    start += size;
  }
}

/** Fetches the files that the first download had only interim copies of. It never gives up. */
export class LateFiles {
  /** @type {LateFile[]} */
  #waiting;
  #failures = 0;
  #arrived = false;

  /**
   * @param {FileSystem} fs
   * @param {Manifest} manifest
   */
  constructor(fs, manifest) {
    this.#waiting = [...manifest.later];
    /** How many have yet to come. */
    this.missing = manifest.later.length;
    for (let lane = 0; lane < lateFilesAtOnce; ++lane) {
      // After the first frame, which says what is wanted first.
      requestAnimationFrame(() => setTimeout(() => this.#fetchAll(fs)));
    }
  }

  /**
   * Call it before each frame.
   * @param {Game} game
   */
  follow(game) {
    if (this.#arrived) {
      this.#arrived = false;
      game.filesArrived();
    }
    const wanted = this.missing > 0 ? game.takeWantedFiles() : [];
    if (wanted.length > 0) {
      /** @param {LateFile} file */
      const rank = (file) => (wanted.includes(file.path) ? 0 : 1);
      this.#waiting.sort((a, b) => rank(a) - rank(b));
    }
  }

  /** @param {FileSystem} fs */
  async #fetchAll(fs) {
    for (let file; (file = this.#waiting.shift());) {
      try {
        const bytes = await fetchAndUnzip(file, this.#failures > 0);
        writeFile(fs, `${gameFolder}/${file.path}`, new Uint8Array(bytes));
        this.#arrived = true;
        this.#failures = 0;
        --this.missing;
        hideNotice("slowDownload");
      } catch {
        this.#waiting.push(file);
        if (++this.#failures === failuresBeforeNotice) {
          showNotice("slowDownload");
        }
        await pauseAfter(this.#failures);
      }
    }
  }
}
