// The page's own buttons, in the corner of the title screen and of the game's dialogs.

import { canvas, element } from "./elements.js";

const more = element("more", HTMLDetailsElement);

async function toggleFullScreen() {
  canvas.focus();
  try {
    if (document.fullscreenElement) {
      await document.exitFullscreen();
    } else {
      await document.documentElement.requestFullscreen({ navigationUI: "hide" });
      // @ts-expect-error: not every browser has it.
      await screen.orientation.lock("landscape");
    }
  } catch {
    // Only a phone can be kept sideways, and the game works without either.
  }
}

export function connectTools() {
  const fullScreen = element("full-screen", HTMLButtonElement);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = toggleFullScreen;
  addEventListener("keydown", (event) => {
    if (event.key === "F11" && document.fullscreenEnabled) {
      event.preventDefault();
      if (!event.repeat) {
        void toggleFullScreen();
      }
    }
  });

  more.querySelector("div")?.addEventListener("click", () => (more.open = false));
  canvas.addEventListener("pointerdown", () => {
    more.open = false;
    canvas.focus();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {string} screen as `Game.screen` gives it */
export function showToolsFor(screen) {
  element("tools", HTMLElement).hidden = screen === "other";
  more.hidden = screen !== "title";
}
