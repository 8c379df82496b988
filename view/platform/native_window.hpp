#pragma once

#include <memory>
#include <vector>

#include "cardtree/result.hpp"
#include "view/assets/image.hpp"
#include "view/platform/input.hpp"

namespace cardtree::gui {

/// The window, its GL context and its events: GLFW's on a desktop, and the page's canvas in a
/// browser.
class NativeWindow {
 public:
  static Result<std::unique_ptr<NativeWindow>> open();

  NativeWindow() = default;
  NativeWindow(const NativeWindow&) = delete;
  NativeWindow& operator=(const NativeWindow&) = delete;
  virtual ~NativeWindow() = default;

  /// Connects ImGui, whose context must outlive the call to `detach_imgui`.
  virtual void attach_imgui() = 0;
  virtual void detach_imgui() = 0;
  /// Gives ImGui its input and starts its frame.
  virtual void begin_imgui_frame() = 0;
  /// Ends ImGui's frame, and draws it over what is in the framebuffer.
  static void draw_imgui();
  /// Call after ImGui's fonts have been loaded again.
  static void reload_imgui_fonts();
  /// Hides from ImGui the presses of keys and of the button that it has yet to see.
  virtual void forget_imgui_presses() = 0;

  virtual std::vector<Input> take_inputs() = 0;
  /// Whether the window was resized or uncovered since the last call, or ImGui has input to read.
  virtual bool take_dirty() = 0;
  /// Whether GL has lost all its objects since the last call, and is ready for new ones.
  virtual bool take_new_context() { return false; }

  /// Nothing can be drawn now.
  [[nodiscard]] virtual bool hidden() const = 0;
  /// In the system's units, which are not always pixels.
  [[nodiscard]] virtual Vec2 size() const = 0;
  [[nodiscard]] virtual Vec2 pixels() const = 0;
  /// The display's scale: 1 on an ordinary one, 2 on a typical dense one.
  [[nodiscard]] virtual float density() const = 0;
  /// The least time between two pictures.
  [[nodiscard]] virtual double frame_seconds() const = 0;
  virtual void set_title(const char* title) = 0;

  // In a browser these do nothing: they are the page's business.

  /// Returns at the first event, or after this long.
  virtual void wait(double /*seconds*/) {}
  [[nodiscard]] virtual bool closing() const { return false; }
  virtual void stay_open() {}
  /// An empty picture gives the system's own.
  virtual void set_icon(const view::Pixels& /*icon*/) {}
  virtual void toggle_full_screen() {}
  virtual void swap() {}
};

}  // namespace cardtree::gui
