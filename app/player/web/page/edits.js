/** @import { Game } from "./player.js" */
import { hideNotice, showNotice } from "./messages.js";

/**
 * The workbench saves into memory, so the page offers what it has saved as a download, and warns
 * before it is lost.
 * @param {Game} game
 */
export function offerEdits(game) {
  let hadEdits = false;
  const download = () => {
    const error = game.downloadEdits();
    if (error) {
      showNotice("edits", { detail: error, action: ["download", download] });
    }
  };
  setInterval(() => {
    const hasEdits = game.hasEdits();
    if (hasEdits && !hadEdits) {
      showNotice("edits", { action: ["download", download] });
    } else if (!hasEdits) {
      hideNotice("edits");
    }
    hadEdits = hasEdits;
  }, 500);
  addEventListener("beforeunload", (event) => {
    if (game.hasEdits()) {
      hadEdits = false;
      event.preventDefault();
    }
  });
}
