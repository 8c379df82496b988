#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/json.hpp"
#include "tests/support/background.hpp"

namespace cardtree::test {

/// An X server and a home folder of the test's own, where cardtree runs in a real window and gets
/// real events. Each event returns once the window has taken it and has come to rest.
class Desktop {
 public:
  Desktop();

  /// Ends the window that is open as a crash would, and opens another.
  void launch(const std::vector<std::string>& arguments);
  /// What the window says that it shows.
  [[nodiscard]] const Json& screen() const { return screen_; }
  [[nodiscard]] const ScratchFolder& home() const { return home_; }
  [[nodiscard]] Background& program() { return *program_; }

  /// Widgets are named as in `screen()["spots"]`.
  void click(const std::string& widget);
  void double_click(const std::string& widget);
  /// As setxkbmap names it.
  void set_layout(const std::string& layout) const;
  void drag(const std::string& from, const std::string& to);
  /// Rests after the press, since ImGui sees only where the pointer is at each frame.
  void drag_slowly(const std::string& from, const std::string& to);
  /// Keys are named as xdotool names them.
  void keys(const std::vector<std::string>& keys);
  /// Types into the field that has the keyboard, and presses Enter.
  void enter(const std::string& text);
  /// Presses a key, and waits until `reached` accepts what the window shows, at rest or not.
  void key_until(const std::string& key, const std::function<bool(const Json&)>& reached);
  void resize(int width, int height);
  /// Waits until `screen()[key]` has this value.
  void wait_for(const std::string& key, const Json& value);

 private:
  void xdotool(const std::vector<std::string>& arguments) const;
  void move_to(const std::string& widget);
  /// Reads `screen_` again. True if the window has taken every input that was sent.
  bool read_screen();
  void wait_for_rest();

  ScratchFolder home_;
  Background server_;
  std::string display_;
  std::optional<Background> program_;
  Json screen_;
  int inputs_sent_ = 0;
  /// Pixels to a unit of the stage.
  double scale_ = 1;
};

}  // namespace cardtree::test
