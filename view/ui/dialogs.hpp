#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cardtree/text.hpp"
#include "view/ui/battle/spot.hpp"
#include "view/ui/desk.hpp"
#include "view/ui/screen.hpp"

namespace cardtree::gui {

/// The options and the list of keys. While one is open it takes all input.
class Dialogs {
 public:
  /// `exits` are the buttons that the options offer besides the settings.
  Dialogs(Desk& desk, const Content& words, std::vector<Button> exits);

  /// Takes `Button::options` or `Button::keys`.
  void open(Button dialog) { open_ = dialog; }
  [[nodiscard]] bool is_open() const { return open_.has_value(); }
  void handle(const Input& input);
  /// Returns the exit that was pressed, and then closes.
  std::optional<Button> draw(const Writer& writer);

 private:
  std::optional<Button> draw_options(const Writer& writer);
  std::optional<Button> draw_keys(const Writer& writer) const;

  Desk& desk_;
  std::vector<Button> exits_;
  std::vector<std::string> language_codes_;
  std::vector<std::string> language_names_;
  std::optional<Button> open_;
};

}  // namespace cardtree::gui
