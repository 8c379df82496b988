#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "view/ui/hud/widget.hpp"

namespace cardtree::gui {

/// What an input asks for, beyond moving the focus or marking an option.
namespace hud_event {
struct PickUp {
  CardId card{};
  /// Where the mouse button went down; none if a key picked it up.
  std::optional<Vec2> grabbed_at{};
};
/// With the targets so far. If it takes more, it is held again.
struct Play {
  CardId card{};
  std::vector<Target> targets{};
};

/// The held card was let go on something that it cannot be aimed at, and has been put back.
struct Miss {
  CardId card{};
  std::vector<Target> targets{};
  Target missed{};
  /// Set if that was a new press, and not the end of a drag.
  std::optional<Vec2> pressed_at{};
};

struct PressUnit {
  UnitId unit{};
  std::optional<Vec2> pressed_at{};
};
struct Browse {
  const Definition* zone = nullptr;
  /// None for the hero who is shown.
  std::optional<UnitId> owner{};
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

using HudEvent = std::variant<std::monostate, Button, hud_event::PickUp, hud_event::Play,
                              hud_event::Miss, hud_event::PressUnit, hud_event::Browse,
                              hud_event::ShowHero, hud_event::Take, hud_event::Go>;

}  // namespace cardtree::gui
