#include "view/ui/battle/unit_layout.hpp"

#include <algorithm>

namespace cardtree::gui {
namespace {

constexpr float kStatusStep = 32;
/// Two rows of these end above the hand.
constexpr float kTwoRowStep = 23;
/// What a health bar and one row of statuses take below the feet.
constexpr float kFootroomNeeded = 64;

bool stands_in_tiers(const view::DrawList& stage, Side side) {
  return std::ranges::any_of(stage.units, [&](const view::Placement& each) {
    return each.unit.side == side && each.home.y < view::kGroundLine - 1;
  });
}

/// In up to two rows under the health bar, and smaller when there are many.
void add_statuses(BattleLayout& layout, const view::Placement& placement, const UnitFrame& frame,
                  const Snapshot::Unit& unit) {
  const int count = static_cast<int>(unit.statuses.size());

  const float room = std::min(placement.slot.w - 6, 210.F);
  const bool one_row = frame.scale < 1 || room >= kTwoRowStep * static_cast<float>(count);
  const int per_row = std::max(1, one_row ? count : (count + 1) / 2);
  const float step = std::min(one_row ? kStatusStep * frame.scale : kTwoRowStep,
                              room / static_cast<float>(per_row));
  for (int i = 0; i < count; ++i) {
    const int row = i / per_row;
    const auto in_row = static_cast<float>(std::min(per_row, count - row * per_row));
    const Vec2 centre{
        placement.home.x + (static_cast<float>(i % per_row) - (in_row - 1) / 2) * step,
        frame.health.bottom() + 4 * frame.scale + (static_cast<float>(row) + 0.5F) * step};
    layout.regions.push_back({{.kind = Spot::Kind::status,
                               .unit = placement.unit,
                               .subject = unit.statuses[i].definition},
                              Rect::around(centre, Vec2{step, step} * 0.94F)});
  }
}

}  // namespace

UnitFrame frame_of(const view::DrawList& stage, const view::Placement& placement) {
  UnitFrame frame;
  if (stands_in_tiers(stage, placement.unit.side)) {
    frame.scale = std::min(0.99F, (placement.slot.bottom() - placement.home.y) / kFootroomNeeded);
  }
  const float bar = std::clamp(placement.slot.w - 34 * frame.scale, 10.F, 136 * frame.scale);
  frame.health = Rect::around(placement.home + Vec2{0, 20 * frame.scale}, {bar, 16 * frame.scale});
  frame.intent = {placement.home.x, std::max(kTopBarHeight + 26 * frame.scale,
                                             placement.bounds.y - 27 * frame.scale)};
  const float top = frame.intent.y - 21 * frame.scale;
  const float width = std::min(placement.slot.w, std::max(bar, placement.bounds.w));
  frame.area = {placement.home.x - width / 2, top, width, frame.health.bottom() + 2 - top};
  return frame;
}

void place_units(BattleLayout& layout, const Moment& moment) {
  for (const view::Placement& placement : moment.stage.units) {
    const Snapshot::Unit* unit = moment.shown().unit(placement.unit);
    if (unit != nullptr && !unit->dead && !unit->gone) {
      const UnitFrame frame = frame_of(moment.stage, placement);
      layout.regions.push_back({Spot::of(placement.unit), frame.area, kUnitRow});
      add_statuses(layout, placement, frame, *unit);
    }
  }
}

}  // namespace cardtree::gui
