#include "view/ui/battle/card_easer.hpp"

#include <algorithm>

namespace cardtree::gui {
namespace {

/// In this time a card covers about two thirds of the way that is left.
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
    const Transform eased = mix(earlier->transform, card.transform, share);
    if (length(eased.position - card.transform.position) > 0.4F ||
        std::abs(eased.scale - card.transform.scale) > 0.004F) {
      card.transform = eased;
      moving = true;
    }
  }
  shown_ = layout.cards;
  return moving;
}

}  // namespace cardtree::gui
