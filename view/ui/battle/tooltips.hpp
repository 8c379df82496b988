#pragma once

#include <string>
#include <vector>

#include "view/ui/battle/captions.hpp"
#include "view/ui/battle/hud_state.hpp"

namespace cardtree::gui {

/// One box of a tooltip.
struct Tip {
  std::string title{};
  Text text{};
  const view::SpriteFrame* icon = nullptr;
};

/// What there is to say about the spot in focus, then about each keyword that that mentions.
std::vector<Tip> tips_for(const Moment& moment, const HudState& hud, Captions& captions);

/// The icon for a kind of intent; may be null.
const view::SpriteFrame* intent_icon(const Looks& looks, Intent::Kind kind);
/// A resource's amount: the battle's, or else the unit's.
int resource_amount(const Snapshot& shown, UnitId unit, const Definition& resource);

}  // namespace cardtree::gui
