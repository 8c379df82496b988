// What the page tells the player: on the cover, which hides the game, or in a notice over it.

/** @import { Word } from "./words.js" */
import { canvas, element } from "./elements.js";
import { setWords } from "./words.js";

const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);

/** An error whose cause the player can be told. */
export class Failure extends Error {
  /**
   * @param {Word} word
   * @param {unknown} [detail]
   */
  constructor(word, detail = "") {
    super(detail instanceof Error ? detail.message : String(detail));
    this.word = word;
  }
}

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
  progress.value = share;
}

/** @param {Failure} failure */
export function showFailure(failure) {
  setWords(element("message", HTMLElement), failure.word);
  element("detail", HTMLElement).textContent = failure.message;
  element("reload", HTMLElement).hidden = false;
  element("join", HTMLDialogElement).close();
  progress.hidden = true;
  cover.hidden = false;
}

export function hideCover() {
  cover.hidden = true;
  canvas.focus();
}

/**
 * @param {Word} word
 * @param {() => void} act
 */
function noticeButton(word, act) {
  const button = document.createElement("button");
  setWords(button, word);
  button.onclick = () => {
    act();
    canvas.focus();
  };
  return button;
}

/**
 * Shows a notice until it is closed. It replaces one with the same word.
 * @param {Word} word
 * @param {{ detail?: string, action?: [Word, () => void] }} [more]
 */
export function showNotice(word, { detail = "", action } = {}) {
  hideNotice(word);
  const text = document.createElement("div");
  setWords(text.appendChild(document.createElement("span")), word);
  text.appendChild(document.createElement("pre")).textContent = detail;

  const notice = document.createElement("div");
  notice.id = `notice-${word}`;
  notice.className = "plate";
  notice.append(
    text,
    ...(action ? [noticeButton(...action)] : []),
    noticeButton("close", () => notice.remove()),
  );
  element("notices", HTMLElement).append(notice);
}

/** @param {Word} word */
export function hideNotice(word) {
  document.getElementById(`notice-${word}`)?.remove();
}
