#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cardtree/text.hpp"
#include "view/ui/hud/button.hpp"
#include "view/ui/ui_context.hpp"

namespace cardtree::gui {

/// What a dialog needs from the screen below it, which outlives it.
struct DialogOwner {
  /// The owner's writer, which follows a change of language.
  std::function<const Writer&()> writer{};
  /// The buttons that the options offer besides the settings, such as Quit.
  std::vector<Button> exits{};
  /// Gets the exit that was pressed, after the dialog has closed.
  std::function<void(Button)> on_exit{};
  /// An exit or a key that these leave out is not listed.
  view::Aids aids{};
};

/// A run that has ended.
struct PastRun {
  const Definition* run = nullptr;
  std::vector<const Definition*> heroes{};
  int difficulty = 0;
  int floor = 0;
  bool won = false;
  std::string seed{};
};

/// The runs as a list, in this order, as an overlay.
std::unique_ptr<Screen> history_dialog(UiContext& ui, std::vector<PastRun> runs, DialogOwner owner);
/// The settings and the owner's exits, as an overlay. It offers the languages of `words`.
std::unique_ptr<Screen> options_dialog(UiContext& ui, const Content& words, DialogOwner owner);
/// Asks whether to restart, as an overlay. On a yes, the owner gets the exit `restart`.
std::unique_ptr<Screen> restart_dialog(UiContext& ui, DialogOwner owner);
/// The list of keys, as an overlay.
std::unique_ptr<Screen> keys_dialog(UiContext& ui, DialogOwner owner);

}  // namespace cardtree::gui
