#pragma once

#include <cstdint>

#include "cardtree/json.hpp"
#include "cardtree/timeline.hpp"
#include "view/canvas/geometry.hpp"

namespace cardtree::gui {

/// Keys that are not characters. A letter is its capital, and a digit or sign is itself.
enum Keycode : std::uint16_t {
  key_enter = '\n',
  key_tab = '\t',
  key_escape = 0x1B,
  key_left = 0xF700,
  key_right = 0xF701,
  key_up = 0xF702,
  key_down = 0xF703,
  key_page_up = 0xF704,
  key_page_down = 0xF705,
  key_f1 = 0xF711,
  key_f8 = key_f1 + 7,
  key_f11 = key_f1 + 10,
};

/// One thing that the player did. None is lost or merged, however slow the frames are.
struct Input {
  enum class Kind : std::uint8_t { move, press, release, right_press, scroll, key };

  Kind kind = Kind::move;
  /// The pointer, in the coordinates of `kStage`.
  Vec2 at{};
  char32_t key = 0;
  /// The key is being held down.
  bool repeat = false;
  bool control = false;
  /// Above 0 for away from the player.
  float scroll = 0;
};

/// How soon a screen needs another frame.
enum class Pace : std::uint8_t {
  /// Not until something happens.
  still,
  /// Only idle loops move, so frames may be rare, or stop if they are costly.
  ambient,
  moving,
};

class Desk;

/// What fills the window. The window calls `handle` for each input, `update` at least twenty times
/// a second, and `draw` when a frame is due.
class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  virtual void handle(const Input& input) = 0;
  /// `elapsed` is real time.
  virtual Pace update(Millis elapsed) = 0;
  /// Paints on the desk's canvas, and makes ImGui calls, which appear over it.
  virtual void draw() = 0;
  [[nodiscard]] virtual bool finished() const = 0;
  /// What it shows and where, in stage coordinates, for programs that drive the window.
  [[nodiscard]] virtual Json describe() const { return {}; }
};

}  // namespace cardtree::gui
