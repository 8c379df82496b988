#include <algorithm>
#include <tuple>
#include <vector>

#include "view/ui/widgets/widget_functions.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

constexpr float kTooltipMargin = 10;

/// Right of `anchor` if it fits there, or else left. `prefers_left` tries the left first.
Vec2 beside(const Rect& area, const Rect& anchor, Vec2 size, bool prefers_left) {
  const float left = anchor.x - kTooltipMargin - size.x;
  const float right = anchor.right() + kTooltipMargin;
  const bool goes_left = (prefers_left && left > area.x) || right + size.x > area.right();
  return {goes_left ? left : right, anchor.y};
}

Vec2 over_or_under(const Rect& anchor, Vec2 size, bool goes_over) {
  return {anchor.centre().x - size.x / 2,
          goes_over ? anchor.y - kTooltipMargin - size.y : anchor.bottom() + kTooltipMargin};
}

Rect within_tip_area(const Rect& area, Vec2 corner, Vec2 size) {
  return {std::max(area.x, std::min(corner.x, area.right() - size.x)),
          std::max(area.y, std::min(corner.y, area.bottom() - size.y)), size.x, size.y};
}

auto count_covered(const std::vector<Rect>& obstacles, const Rect& tooltip) {
  return std::ranges::count_if(obstacles, [&](const Rect& each) { return each.overlaps(tooltip); });
}

}  // namespace

Rect place_tooltip(const BattleLayout& layout, const Region& region, Vec2 size) {
  const Rect wanted = within_tip_area(
      layout.places->tooltips, type_of(region.widget).place_tooltip(layout, region, size), size);
  if (count_covered(layout.intents, wanted) == 0) {
    return wanted;
  }
  std::vector<Rect> obstacles = layout.intents;
  obstacles.push_back(region.rect);
  // The nearest free place lies against an obstacle, on one axis or on both.
  std::vector<float> lefts{wanted.x};
  std::vector<float> tops{wanted.y};
  for (const Rect& obstacle : obstacles) {
    const Rect kept = obstacle.grown(4);
    lefts.insert(lefts.end(), {kept.x - size.x, kept.right()});
    tops.insert(tops.end(), {kept.y - size.y, kept.bottom()});
  }
  const auto cost = [&](const Rect& place) {
    return std::tuple{count_covered(layout.intents, place), place.overlaps(region.rect),
                      length(place.centre() - wanted.centre())};
  };
  Rect best = wanted;
  auto least = cost(best);
  for (const float left : lefts) {
    for (const float top : tops) {
      const Rect place = within_tip_area(layout.places->tooltips, {left, top}, size);
      if (const auto its = cost(place); its < least) {
        least = its;
        best = place;
      }
    }
  }
  return best;
}

/// Each of these two goes to the other side of a widget that the theme has put near that edge.
Vec2 tooltip_above(const BattleLayout& layout, const Region& region, Vec2 size) {
  return over_or_under(region.rect, size,
                       region.rect.y - kTooltipMargin - size.y >= layout.places->tooltips.y);
}

Vec2 tooltip_below(const BattleLayout& layout, const Region& region, Vec2 size) {
  const bool fits =
      region.rect.bottom() + kTooltipMargin + size.y <= layout.places->tooltips.bottom();
  return over_or_under(region.rect, size, !fits && region.rect.y > kStage.centre().y);
}

/// An enemy's tooltip goes towards the middle of the stage, where it is least in the way. On a
/// board the sides meet there, so each goes outwards.
Vec2 tooltip_beside(const BattleLayout& layout, const Region& region, Vec2 size) {
  const bool prefers_left = layout.has_board ? region.rect.centre().x < kStage.centre().x
                                             : region.widget.unit.side == Side::enemy;
  return beside(layout.places->tooltips, region.rect, size, prefers_left);
}

/// Beside the lifted card, and as low as the hand, so that the units' health stays visible.
Vec2 tooltip_beside_card(const BattleLayout& layout, const Region& region, Vec2 size) {
  const PlacedCard& front = layout.cards.back();
  const Rect anchor =
      front.card == region.widget.card
          ? Rect::around(front.transform.position, kCardSize * front.transform.scale).grown(4)
          : region.rect;
  return {beside(layout.places->tooltips, anchor, size, false).x, layout.places->hand.y};
}

/// Leaves room for the option to grow while it is pointed at.
Vec2 tooltip_beside_option(const BattleLayout& layout, const Region& region, Vec2 size) {
  return beside(layout.places->tooltips, region.rect.grown(6), size, false);
}

}  // namespace cardtree::gui
