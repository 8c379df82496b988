// Joins a game on a server, from the page's form or from a link such as ?join=ws://host:7412&code=abc.

/** @import { Game } from "./player.js" */
import { canvas, element } from "./elements.js";
import { showNotice } from "./messages.js";
import { say } from "./words.js";

/** @typedef {{ address: string, code: string, token: string }} Seat */

const dialog = element("join", HTMLDialogElement);
const address = element("address", HTMLInputElement);
const code = element("code", HTMLInputElement);
const state = element("join-state", HTMLElement);
/** A page on https may open no other kind. */
const scheme = location.protocol === "https:" ? "wss://" : "ws://";

export class Joining {
  #game;
  #key;
  #isIn = false;

  /**
   * @param {Game} game
   * @param {string} id the game's
   */
  constructor(game, id) {
    this.#game = game;
    this.#key = `cardtree-${id}-seat`;
    address.placeholder = `${scheme}example.org:7412`;
    element("open-join", HTMLElement).onclick = () => {
      state.textContent = "";
      dialog.showModal();
    };
    element("close-join", HTMLElement).onclick = () => dialog.close();
    dialog.onsubmit = (event) => {
      event.preventDefault();
      this.#join({ address: address.value, code: code.value, token: "" });
    };
    dialog.onclose = () => {
      if (!this.#isIn) {
        game.leave();
      }
      canvas.focus();
    };
  }

  /** Takes back the seat that this tab had before a reload, or else follows the link. */
  resume() {
    const link = new URLSearchParams(location.search);
    const linked = link.get("join");
    const kept = this.#recall();
    if (kept && (!linked || withScheme(linked) === kept.address)) {
      this.#join(kept);
    } else if (linked) {
      this.#join({ address: linked, code: link.get("code") ?? "", token: "" });
    }
  }

  /** @param {string} token */
  joined(token) {
    this.#isIn = true;
    this.#keep({ address: address.value, code: code.value, token });
    dialog.close();
  }

  /** @param {string} why "" if the player left */
  left(why) {
    this.#keep(null);
    if (!why) {
      // Else a reload would join again.
      const page = new URL(location.href);
      ["join", "code"].forEach((name) => page.searchParams.delete(name));
      history.replaceState(null, "", page);
    } else if (this.#isIn) {
      showNotice("disconnected", { detail: why });
    } else {
      state.textContent = `${say("cannotJoin")} ${why}`;
    }
    this.#isIn = false;
  }

  /** @param {Seat} seat */
  #join(seat) {
    address.value = withScheme(seat.address);
    code.value = seat.code.trim();
    state.textContent = say("joining");
    if (!dialog.open) {
      dialog.showModal();
    }
    this.#game.join(address.value, code.value, seat.token);
  }

  /** @param {Seat | null} seat */
  #keep(seat) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(seat));
    } catch {
      // The player has been told that the browser stores nothing.
    }
  }

  /** @returns {Seat | null} */
  #recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }
}

/** @param {string} typed such as "host:7412" or "https://host/game" */
function withScheme(typed) {
  const text = typed.trim().replace(/^http(s?):/i, "ws$1:");
  return text.includes("://") ? text.replace(/^\w+/, (name) => name.toLowerCase()) : scheme + text;
}
