// The types of player.js, which Emscripten writes, and of the manifest that `cardtree export` writes.

export interface Download {
  url: string;
  /** As it is downloaded, before it is unzipped. */
  bytes: number;
}

export interface LateFile extends Download {
  path: string;
}

export interface Manifest {
  id: string;
  /** Whether the export is for authors. */
  tools: boolean;
  wasm: Download;
  /** Holds these files, end to end. */
  first: Download & { files: { path: string; size: number }[] };
  later: LateFile[];
}

/** What the game asks of the page. */
export interface Page {
  /** The file is in the game's file system. */
  download(path: string): void;
  /** A server has let the player in. The token takes the seat back. */
  joined(token: string): void;
  /** The game on a server is over, or never began. `why` is "" if the player left it. */
  left(why: string): void;
}

/** `PageGame` of page_game.hpp. A string that is returned is an error, or "". */
export interface Game {
  start(page: Page): string;
  frame(): void;
  screen(): "title" | "dialog" | "other";
  language(): string;
  describe(): string;
  takeWantedFiles(): string[];
  filesArrived(): void;
  showReplay(path: string): string;
  openPack(path: string): string;
  hasEdits(): boolean;
  downloadEdits(): string;
  join(address: string, code: string, token: string): void;
  leave(): void;
}

export interface FileSystem {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
  unlink(path: string): void;
  utime(path: string, accessed: number, modified: number): void;
  stat(path: string): { mode: number; ino: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
}

export interface OpenAL {
  QUEUE_LOOKAHEAD: number;
  contexts: Record<number, { audioCtx: AudioContext }>;
}

export interface Player {
  FS: FileSystem;
  AL: OpenAL;
  PageGame: new () => Game;
}

export default function createPlayer(options: {
  wasmBinary: ArrayBuffer;
  printErr(line: string): void;
}): Promise<Player>;
