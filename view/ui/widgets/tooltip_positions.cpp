
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kTooltipMargin = 10;

/// Right of `anchor` if it fits there, or else left. `prefers_left` tries the left first.
Vec2 beside(const Rect& anchor, Vec2 size, bool prefers_left) {
  const float left = anchor.x - kTooltipMargin - size.x;
  const float right = anchor.right() + kTooltipMargin;
  const bool goes_left = (prefers_left && left > kTipArea.x) || right + size.x > kTipArea.right();
  return {goes_left ? left : right, anchor.y};
}

}  // namespace

Vec2 tooltip_above(const BattleLayout& /*layout*/, const Region& region, Vec2 size) {
  return {region.rect.centre().x - size.x / 2, region.rect.y - kTooltipMargin - size.y};
}

Vec2 tooltip_below(const BattleLayout& /*layout*/, const Region& region, Vec2 size) {
  return {region.rect.centre().x - size.x / 2, region.rect.bottom() + kTooltipMargin};
}

/// An enemy's tooltip goes towards the middle of the stage, where it is least in the way.
Vec2 tooltip_beside(const BattleLayout& /*layout*/, const Region& region, Vec2 size) {
  return beside(region.rect, size, region.widget.unit.side == Side::enemy);
}

/// Beside the lifted card, and as low as the hand, so that the units' health stays visible.
Vec2 tooltip_beside_card(const BattleLayout& layout, const Region& region, Vec2 size) {
  const PlacedCard& front = layout.cards.back();
  const Rect anchor =
      front.card == region.widget.card
          ? Rect::around(front.transform.position, kCardSize * front.transform.scale).grown(4)
          : region.rect;
  return {beside(anchor, size, false).x, kHandTop};
}

/// Leaves room for the option to grow while it is pointed at.
Vec2 tooltip_beside_option(const BattleLayout& /*layout*/, const Region& region, Vec2 size) {
  return beside(region.rect.grown(6), size, false);
}

}  // namespace cardtree::gui
