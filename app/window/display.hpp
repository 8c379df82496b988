#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "cardtree/result.hpp"
#include "view/ui/screen.hpp"

struct GLFWwindow;

namespace cardtree::app {

/// The GLFW window, its OpenGL context and its events.
class Display {
 public:
  static Result<std::unique_ptr<Display>> open();

  explicit Display(GLFWwindow* window);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  /// Connects ImGui, whose context must outlive the call to `detach_imgui`.
  void attach_imgui();
  static void detach_imgui();
  /// Gives ImGui its input and starts its frame.
  void begin_imgui_frame();

  /// So that a key that ended one screen does not press a button of the next.
  void forget_imgui_presses();

  /// Returns at the first event, or after this long.
  static void wait(double seconds);
  std::vector<gui::Input> take_inputs() { return std::exchange(inputs_, {}); }
  /// Whether the window was resized or uncovered since the last call, or ImGui has keys to read.
  bool take_damage() { return std::exchange(damaged_, false) || !imgui_keys_.empty(); }

  [[nodiscard]] bool closing() const;
  [[nodiscard]] bool hidden() const;
  /// In the system's units, which are not always pixels.
  [[nodiscard]] gui::Vec2 size() const;
  [[nodiscard]] gui::Vec2 pixels() const;
  /// Pixels to each pixel of an ordinary display.
  [[nodiscard]] float density() const;
  [[nodiscard]] static double frame_seconds();

  void set_title(const char* title);
  void toggle_full_screen();
  void swap();

 private:
  struct KeyEvent {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
  };

  static Display& of(GLFWwindow* window);
  void add_pointer_input(gui::Input::Kind kind, float scroll = 0);
  void on_key(const KeyEvent& event);

  GLFWwindow* window_;
  std::vector<gui::Input> inputs_;
  /// ImGui gets one for each frame, since older releases lose a key that goes down and up between
  /// two.
  std::deque<KeyEvent> imgui_keys_;
  gui::Vec2 pointer_;
  /// Where the window was before it filled the screen.
  gui::Rect windowed_;
  bool damaged_ = true;
};

}  // namespace cardtree::app
