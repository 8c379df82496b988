#pragma once

#include "cardtree/timeline.hpp"
#include "view/platform/input.hpp"

namespace cardtree::gui {

/// Keeps a click that was meant for one thing from answering the next, which the player has not yet
/// seen: the second half of a double click, or a click just as a choice appears.
class InputGuard {
 public:
  /// Nobody reacts to something new sooner than this.
  static constexpr Millis kReactionMs = 150;
  static constexpr Millis kDoubleClickMs = 450;

  /// Call when the window has begun to ask the player something else.
  void on_new_prompt() { shown_for_ = 0; }
  void pass_time(Millis elapsed);
  /// Whether the input may go to the screen. Give it every input.
  [[nodiscard]] bool admits(const Input& input);
  /// Whether it would refuse any input now.
  [[nodiscard]] bool is_active() const { return shown_for_ < kDoubleClickMs; }

 private:
  Millis shown_for_ = kDoubleClickMs;
  /// The last press of the button or of a key.
  Input previous_;
};

}  // namespace cardtree::gui
