#pragma once

#include <optional>
#include <variant>

#include "view/ui/hud/widget.hpp"

namespace cardtree::gui {

/// What an input asks for, beyond moving the focus or marking an option.
namespace hud_event {
struct PickUp {
  CardId card{};
  /// Where the mouse button went down; none if a key picked it up.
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
/// `index` is into the options of the page.
struct Take {
  int index = 0;
};
/// `place` is an index into the map.
struct Go {
  int place = 0;
};
}  // namespace hud_event

using HudEvent =
    std::variant<std::monostate, Button, hud_event::PickUp, hud_event::Play, hud_event::Browse,
                 hud_event::ShowHero, hud_event::Take, hud_event::Go>;

}  // namespace cardtree::gui
