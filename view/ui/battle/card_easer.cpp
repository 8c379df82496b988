#include "view/ui/battle/card_easer.hpp"

#include <algorithm>

namespace cardtree::gui {
namespace {

/// The time in which a card covers two thirds of the way.
constexpr float kEaseMs = 45;

}  // namespace

bool CardEaser::ease(BattleLayout& layout, Millis elapsed) {
  const float share = 1 - std::exp(-static_cast<float>(elapsed) / kEaseMs);
  bool moving = false;
  for (PlacedCard& card : layout.cards) {
    const auto earlier = std::ranges::find(shown_, card.card, &PlacedCard::card);
    if (earlier == shown_.end()) {
      continue;
    }
    const Pose eased = mix(earlier->pose, card.pose, share);
    if (length(eased.position - card.pose.position) > 0.4F ||
        std::abs(eased.scale - card.pose.scale) > 0.004F) {
      card.pose = eased;
      moving = true;
    }
  }
  shown_ = layout.cards;
  return moving;
}

}  // namespace cardtree::gui
