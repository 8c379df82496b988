/** @import { OpenAL } from "./player.js" */

/**
 * Starts the sound at the first touch, click or key, as browsers demand, and stops it while the
 * page is hidden.
 * @param {OpenAL} openAl
 */
export function connectSound(openAl) {
  // Seconds of music that are handed to the browser ahead, so that a slow frame leaves no gap.
  openAl.QUEUE_LOOKAHEAD = 1;
  const follow = () => {
    for (const { audioCtx } of Object.values(openAl.contexts)) {
      // It fails only if there is no device, and then there is nothing to hear.
      (document.hidden ? audioCtx.suspend() : audioCtx.resume()).catch(() => {});
    }
  };
  // A finger counts only once it is lifted.
  for (const type of ["mousedown", "touchend", "keydown", "visibilitychange"]) {
    document.addEventListener(type, follow, { capture: true });
  }
}
