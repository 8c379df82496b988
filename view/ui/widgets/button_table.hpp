#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "view/ui/hud/paint.hpp"

namespace cardtree::gui {

struct ButtonLook {
  std::string label{};
  bool enabled = true;
  /// What the player most likely wants.
  bool primary = false;
  /// A switch that is on.
  bool lit = false;
};

/// A row of the button table. What a press does is in `BattleController::press`, whose switch must
/// name every button.
struct ButtonType {
  Button button;
  /// Its label is the text `ui.button.<name>`, and its tooltip `ui.tip.<name>`.
  std::string_view name;
  /// Its shortcut, as in `Input::key`; 0 for none.
  char32_t key;
  /// The kind of widget that shows it; `none` if only a key or a dialog offers it.
  Widget::Kind kind;
  ButtonLook (&look)(const PaintContext& context, Button button);
};

/// In the order of `Button`.
std::span<const ButtonType> button_types();
const ButtonType& type_of(Button button);
inline std::string_view to_string(Button button) { return type_of(button).name; }
inline Widget button_widget(Button button) {
  return {.kind = type_of(button).kind, .button = button};
}
std::optional<Button> button_for_key(char32_t key);
/// False for an aid that the game does not give. Neither its button nor its key is then there.
bool is_offered(Button button, const view::Aids& aids);

}  // namespace cardtree::gui
