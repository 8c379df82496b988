// The game's file system, which is in memory.

/** @import { FileSystem } from "./player.js" */

/** As `program_file` in the C++. */
export const gameFolder = "/game";

/**
 * Makes the file's folders too. The file system keeps `bytes`, and does not copy them.
 * @param {FileSystem} fs
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function writeFile(fs, path, bytes) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, bytes, { canOwn: true });
}

/**
 * Moves a file to the player's downloads.
 * @param {FileSystem} fs
 * @param {string} path
 */
export function downloadFile(fs, path) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([fs.readFile(path)]));
  link.download = path.slice(path.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  fs.unlink(path);
}
