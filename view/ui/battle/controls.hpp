#pragma once

#include <optional>
#include <variant>

#include "view/platform/input.hpp"
#include "view/ui/hud/hud_event.hpp"
#include "view/ui/hud/layout.hpp"

namespace cardtree::gui {

/// Reads one input against what is on the screen. It knows nothing of the rules.
HudEvent read_input(const Input& input, const BattleLayout& layout, HudState& hud);

/// Call when the layout may have changed: keeps the focus under the pointer, or on something live.
void refocus(const BattleLayout& layout, HudState& hud);

}  // namespace cardtree::gui
