#pragma once

#include <cstdint>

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

/// Where a pointer is that points at nothing.
inline constexpr Vec2 kOffStage{-1, -1};

/// One thing that the player did. None is lost or merged, however slow the frames are.
struct Input {
  enum class Kind : std::uint8_t {
    move,
    press,
    release,
    right_press,
    scroll,
    key,
    /// A finger has begun to slide from here. It picks up what can be dragged, and presses nothing.
    grab,
  };

  Kind kind = Kind::move;
  /// The pointer, in the coordinates of `kStage`.
  Vec2 at{};
  char32_t key = 0;
  /// The key is being held down.
  bool repeat = false;
  bool control = false;
  /// Above 0 for away from the player.
  float scroll = 0;
  /// It comes from a finger, whose `press` is a whole tap.
  bool touch = false;
};

}  // namespace cardtree::gui
