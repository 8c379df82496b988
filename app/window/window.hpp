#pragma once

#include <memory>
#include <string>

#include "cardtree/result.hpp"
#include "view/ui/desk.hpp"
#include "view/ui/screen.hpp"

namespace cardtree::app {

/// The program's one window, with its renderer, fonts, sound and the player's settings.
class Window {
 public:
  /// `language` holds for this run only; "" is the player's setting. With no display, the error
  /// names the commands that need none.
  static Result<Window> open(const std::string& language);

  Window(Window&& other) noexcept;
  Window& operator=(Window&& other) noexcept;
  ~Window();

  [[nodiscard]] gui::Desk& desk();
  /// What follows "cardtree" in the title bar.
  void set_title(const std::string& title);
  /// Shows the screen until it has finished. False if the player closed the window instead.
  bool show(gui::Screen& screen);

 private:
  class Loop;
  explicit Window(std::unique_ptr<Loop> loop);

  std::unique_ptr<Loop> loop_;
};

}  // namespace cardtree::app
