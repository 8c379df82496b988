#pragma once

#include <cstdint>

#include "cardtree/json.hpp"
#include "cardtree/looks.hpp"
#include "cardtree/timeline.hpp"
#include "view/platform/input.hpp"

namespace cardtree::gui {

/// How much of a screen is moving, which decides how soon it needs another frame.
enum class Activity : std::uint8_t {
  /// Nothing moves, so it needs no frame until something happens.
  still,
  /// Only idle loops move, so frames may be rare, or stop if they are costly.
  ambient,
  moving,
};

/// One page of the window, kept on a `ScreenStack`. The window calls `handle` for each input,
/// `update` at least twenty times a second, and `draw` when a frame is due. None of them may block.
class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  virtual void handle(const Input& input) = 0;
  /// `elapsed` is real time.
  virtual Activity update(Millis elapsed) = 0;
  /// Paints on the window's canvas, and makes ImGui calls, which appear over it.
  virtual void draw() = 0;
  /// Called instead of `draw` while an overlay is on top. It leaves out the screen's ImGui panels.
  virtual void draw_covered() { draw(); }
  /// An overlay, such as a dialog, takes all input, but the screen below it goes on and is seen.
  [[nodiscard]] virtual bool is_overlay() const { return false; }
  /// A number that changes whenever the screen puts something else under the pointer, such as a
  /// choice or the result. The window then holds clicks back for a moment: see `InputGuard`.
  [[nodiscard]] virtual int prompt() const { return 0; }
  /// The theme or its art has been edited. A screen that holds looks takes these in their place.
  virtual void set_looks(const Looks& /*looks*/) {}
  /// The user has asked to close the window. A screen that would lose work says so and refuses.
  virtual bool may_close() { return true; }
  /// What it shows and where, in stage coordinates, for programs that drive the window.
  [[nodiscard]] virtual Json describe() const = 0;
};

}  // namespace cardtree::gui
