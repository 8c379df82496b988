#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "cardtree/result.hpp"
#include "view/assets/image.hpp"
#include "view/platform/input.hpp"

struct GLFWwindow;

namespace cardtree::gui {

/// The GLFW window, its OpenGL context and its events.
class NativeWindow {
 public:
  static Result<std::unique_ptr<NativeWindow>> open();

  explicit NativeWindow(GLFWwindow* window);
  NativeWindow(const NativeWindow&) = delete;
  NativeWindow& operator=(const NativeWindow&) = delete;
  ~NativeWindow();

  /// Connects ImGui, whose context must outlive the call to `detach_imgui`.
  void attach_imgui();
  static void detach_imgui();
  /// Gives ImGui its input and starts its frame.
  void begin_imgui_frame();

  /// Ends ImGui's frame, and draws it over what is in the framebuffer.
  static void draw_imgui();
  /// Call after ImGui's fonts have been loaded again.
  static void reload_imgui_fonts();
  /// Hides from ImGui the presses of keys and of the button that it has yet to see.
  void forget_imgui_presses();

  /// Returns at the first event, or after this long.
  static void wait(double seconds);
  std::vector<Input> take_inputs() { return std::exchange(inputs_, {}); }
  /// Whether the window was resized or uncovered since the last call, or ImGui has keys to read.
  bool take_dirty() { return std::exchange(dirty_, false) || !imgui_keys_.empty(); }

  [[nodiscard]] bool closing() const;
  void stay_open();
  [[nodiscard]] bool hidden() const;
  /// In the system's units, which are not always pixels.
  [[nodiscard]] Vec2 size() const;
  [[nodiscard]] Vec2 pixels() const;
  /// The display's scale: 1 on an ordinary one, 2 on a typical dense one.
  [[nodiscard]] float density() const;
  [[nodiscard]] static double frame_seconds();

  void set_title(const char* title);
  /// An empty picture gives the system's own.
  void set_icon(view::Pixels icon);
  void toggle_full_screen();
  void swap();

 private:
  struct KeyEvent {
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
  };

  static NativeWindow& of(GLFWwindow* window);
  void add_pointer_input(Input::Kind kind, float scroll = 0);
  void on_key(const KeyEvent& event);
  /// Comes right after the key that typed it.
  void on_character(char32_t character);

  GLFWwindow* window_;
  std::vector<Input> inputs_;
  /// ImGui is given one key event a frame, since its older releases lose a key that goes down and
  /// up between two frames.
  std::deque<KeyEvent> imgui_keys_;
  Vec2 pointer_;
  /// Where the window was before it filled the screen.
  Rect windowed_;
  bool dirty_ = true;
  /// The button has gone down since ImGui's last frame, and whether ImGui is to miss that.
  bool clicked_ = false;
  bool hides_click_ = false;
};

}  // namespace cardtree::gui
