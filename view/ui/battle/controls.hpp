#pragma once

#include <optional>
#include <variant>

#include "view/ui/battle/layout.hpp"
#include "view/ui/screen.hpp"

namespace cardtree::gui {

/// What an input asks for, beyond moving the focus or marking an option.
namespace wish {
struct PickUp {
  CardId card{};
  /// Where the mouse button went down, if that is how.
  std::optional<Vec2> grabbed_at{};
};
struct Play {
  CardId card{};
  std::optional<UnitId> target{};
};
struct Browse {
  const Definition* zone = nullptr;
};
struct ShowHero {
  int hero = 0;
};
}  // namespace wish

using Wish =
    std::variant<std::monostate, Button, wish::PickUp, wish::Play, wish::Browse, wish::ShowHero>;

/// Reads one input against what is on the screen. It knows nothing of the rules.
Wish read_input(const Input& input, const BattleLayout& layout, HudState& hud);

/// Call when the layout may have changed: keeps the focus under the pointer, or on something live.
void refocus(const BattleLayout& layout, HudState& hud);

}  // namespace cardtree::gui
