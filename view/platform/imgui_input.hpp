#pragma once

#include <deque>
#include <variant>

#include "view/platform/gestures.hpp"

struct ImGuiWindow;

namespace cardtree::gui {

/// Gives ImGui a browser's input. ImGui reads buttons and keys once a frame, so each press or
/// release gets a frame of its own. A finger that slides up or down a list scrolls it.
class ImGuiInput {
 public:
  struct Point {
    Vec2 at{};
  };
  struct MouseButton {
    /// As `ImGuiMouseButton`.
    int button = 0;
    bool down = false;
  };
  struct Wheel {
    /// In notches, above 0 for away from the player.
    float turn = 0;
  };
  struct Key {
    /// The browser's `keyCode`.
    unsigned code = 0;
    bool down = false;
    bool control = false;
    bool shift = false;
  };
  struct Character {
    char32_t typed = 0;
  };
  /// The canvas has lost the keyboard, so no key will be seen to go up.
  struct Blur {};
  using Event = std::variant<Point, MouseButton, Wheel, Key, Character, Blur, Gesture>;

  /// Call once ImGui has a context.
  static void attach();

  void add(const Event& event);
  /// Drops the presses that ImGui has yet to see.
  void forget_presses();
  /// Whether ImGui needs another frame.
  [[nodiscard]] bool pending() const { return !events_.empty() || scrolled_ != nullptr; }
  /// Call before `ImGui::NewFrame`. `seconds` have passed since the last call.
  void begin_frame(float seconds);

 private:
  // Each returns whether ImGui must have a frame before the next event.
  static bool apply(const Point& event);
  static bool apply(const MouseButton& event);
  static bool apply(const Wheel& event);
  static bool apply(const Key& event);
  static bool apply(const Character& event);
  static bool apply(const Blur& event);
  bool apply(const Gesture& gesture);
  void scroll(float seconds);

  std::deque<Event> events_;
  /// The list that a finger drags, or has flung.
  ImGuiWindow* scrolled_ = nullptr;
  bool is_flung_ = false;
  /// Where the finger is, and where it was at the last frame.
  float finger_y_ = 0;
  float scrolled_y_ = 0;
  float speed_ = 0;
};

}  // namespace cardtree::gui
