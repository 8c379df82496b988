// Keeps the folder of a game's saves and settings in IndexedDB.
//
// Format 1: the database "cardtree-ID" has the store "files". A key is a path within the folder,
// and its value is a `StoredFile`.

/** @import { FileSystem } from "./player.js" */
import { writeFile } from "./files.js";
import { hideNotice, showNotice } from "./messages.js";

/** @typedef {{ bytes: Uint8Array, modified: number }} StoredFile */
/** @typedef {[path: string, file: StoredFile | null]} Change null for a file that is gone */

const format = 1;
const longestOpenMs = 10_000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, longestOpenMs, new Error("the browser's storage does not answer"));
  });
}

/** @param {string} name */
function openDatabase(name) {
  const opening = indexedDB.open(name, format);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return resultOf(opening);
}

/**
 * It writes only what has changed, and tells the game's other tabs. So they share the folder as two
 * windows on a desktop do, and neither overwrites the other's saves.
 */
export class StoredFolder {
  #fs;
  #name;
  #folder;
  #tabs;
  /** @type {IDBDatabase | undefined} */
  #database;
  /** For each path that is stored, something that changes whenever the file does. */
  #stamps = new Map();
  /** @type {Map<string, StoredFile | null>} Changes that no transaction has stored yet. */
  #unstored = new Map();
  #isRefused = false;

  /**
   * @param {FileSystem} fs
   * @param {string} id the game's
   */
  constructor(fs, id) {
    this.#fs = fs;
    this.#name = `cardtree-${id}`;
    this.#folder = `/home/web_user/.local/share/cardtree/games/${id}`;
    fs.mkdirTree(this.#folder);
    this.#tabs = new BroadcastChannel(this.#name);
    this.#tabs.onmessage = ({ data }) => {
      this.save();
      this.#apply(data);
    };
  }

  /** Fills the folder. If the browser refuses, the player is told and the game goes on. */
  async load() {
    try {
      const database = await openDatabase(this.#name);
      const store = database.transaction("files").objectStore("files");
      const [paths, files] = await Promise.all([
        resultOf(store.getAllKeys()),
        resultOf(store.getAll()),
      ]);
      this.#apply(paths.map((path, index) => [String(path), files[index]]));
      // Only now: a game that has not seen the saves would write over them.
      this.#use(database);
    } catch (error) {
      this.#refuse(error);
    }
  }

  /** Stores whatever the game has written or removed. Call it after each frame. */
  save() {
    const stamps = this.#readStamps();
    /** @type {Change[]} */
    const changes = [];
    for (const path of new Set([...stamps.keys(), ...this.#stamps.keys()])) {
      if (stamps.get(path) !== this.#stamps.get(path)) {
        changes.push([path, stamps.has(path) ? this.#read(path) : null]);
      }
    }
    this.#stamps = stamps;
    if (changes.length > 0 && this.#database) {
      this.#tabs.postMessage(changes);
      changes.forEach(([path, file]) => this.#unstored.set(path, file));
      this.#store(this.#database);
    }
  }

  /** @param {IDBDatabase} database */
  #use(database) {
    this.#database = database;
    // A phone may close it while the page is in the background.
    database.onclose = () =>
      openDatabase(this.#name).then(
        (again) => this.#use(again),
        (error) => this.#refuse(error),
      );
  }

  /** @param {IDBDatabase} database */
  #store(database) {
    const changes = [...this.#unstored];
    try {
      const transaction = database.transaction("files", "readwrite");
      const store = transaction.objectStore("files");
      changes.forEach(([path, file]) => (file ? store.put(file, path) : store.delete(path)));
      transaction.onabort = () => this.#refuse(transaction.error);
      transaction.oncomplete = () => {
        for (const [path, file] of changes) {
          if (this.#unstored.get(path) === file) {
            this.#unstored.delete(path);
          }
        }
        this.#isRefused = false;
        hideNotice("noStorage");
      };
      // At once, so that it is stored even if the tab is closed in the next moment.
      transaction.commit();
    } catch (error) {
      this.#refuse(error);
    }
  }

  /** @param {unknown} error */
  #refuse(error) {
    if (!this.#isRefused) {
      this.#isRefused = true;
      showNotice("noStorage", { detail: String(error) });
    }
  }

  /** @param {Change[]} changes that are stored already */
  #apply(changes) {
    for (const [path, file] of changes) {
      const place = `${this.#folder}/${path}`;
      if (file) {
        writeFile(this.#fs, place, file.bytes);
        this.#fs.utime(place, file.modified, file.modified);
      } else if (this.#stamps.has(path)) {
        this.#fs.unlink(place);
      }
    }
    this.#stamps = this.#readStamps();
  }

  /**
   * @param {string} path
   * @returns {StoredFile}
   */
  #read(path) {
    const place = `${this.#folder}/${path}`;
    return { bytes: this.#fs.readFile(place), modified: this.#fs.stat(place).mtime.getTime() };
  }

  /**
   * @param {string} under "" or a path that ends in a slash
   * @param {Map<string, string>} stamps
   */
  #readStamps(under = "", stamps = new Map()) {
    for (const name of this.#fs.readdir(`${this.#folder}/${under}`)) {
      if (!name.startsWith(".")) {
        const { mode, ino, size, mtime } = this.#fs.stat(`${this.#folder}/${under}${name}`);
        if (this.#fs.isDir(mode)) {
          this.#readStamps(`${under}${name}/`, stamps);
        } else {
          stamps.set(under + name, `${ino} ${size} ${mtime.getTime()}`);
        }
      }
    }
    return stamps;
  }
}
