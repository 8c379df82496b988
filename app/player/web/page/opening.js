// Opens a replay or a zipped pack that is dropped on the page or picked from its menu.

/** @import { FileSystem, Game } from "./player.js" */
import { canvas, element } from "./elements.js";
import { writeFile } from "./files.js";
import { hideNotice, showNotice } from "./messages.js";
import { setWords } from "./words.js";

/** The game refuses more than this of either kind, so it is not even read. */
const mostBytes = 256 * 1024 * 1024;

/** @param {Uint8Array} bytes */
function isZip(bytes) {
  return bytes[0] === "P".charCodeAt(0) && bytes[1] === "K".charCodeAt(0);
}

/**
 * @param {FileSystem} fs
 * @param {Game} game
 * @param {File} file
 */
async function open(fs, game, file) {
  /** @type {const} */ (["tooLarge", "notAFile", "cannotOpen"]).forEach(hideNotice);
  canvas.focus();
  if (file.size > mostBytes) {
    showNotice("tooLarge");
    return;
  }
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) {
    showNotice("notAFile");
    return;
  }
  const bytes = new Uint8Array(buffer);
  const folder = "/dropped/";
  const path = folder + file.name;
  writeFile(fs, path, bytes);
  const error = isZip(bytes) ? game.openPack(path) : game.showReplay(path);
  fs.unlink(path);
  if (error) {
    showNotice("cannotOpen", { detail: error.replaceAll(folder, "") });
  }
}

/**
 * @param {FileSystem} fs
 * @param {Game} game
 * @param {boolean} takesPacks
 */
export function connectOpening(fs, game, takesPacks) {
  const picker = element("file", HTMLInputElement);
  const button = element("open-file", HTMLButtonElement);
  setWords(button, takesPacks ? "openReplayOrPack" : "openReplay");
  button.onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    return file && open(fs, game, file);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    return file && open(fs, game, file);
  });
}
