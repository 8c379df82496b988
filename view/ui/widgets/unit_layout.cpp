#include "view/ui/widgets/unit_layout.hpp"

#include <algorithm>

#include "core/model/instances.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kStatusStep = 32;
/// The step for two rows of statuses, small enough that they end above the hand.
constexpr float kTwoRowStep = 23;
/// What a health bar and one row of statuses take below the feet.
constexpr float kFootroomNeeded = 64;

/// No intent reaches higher than this, which leaves room for a top bar.
constexpr float kIntentCeiling = 48;
constexpr float kWidestIntent = 200;
/// From the centre of an intent up to the top of the tag that names its target.
constexpr float kAboveIntent = 45;

bool stands_in_tiers(const view::DrawList& stage, Side side) {
  return std::ranges::any_of(stage.units, [&](const view::Placement& each) {
    return each.unit.side == side && each.home.y < view::kGroundLine - 1;
  });
}

/// In up to two rows under the health bar, and smaller when there are many.
void add_statuses(BattleLayout& layout, const view::Placement& placement, const UnitLayout& parts,
                  const std::vector<ShownStatus>& statuses) {
  const int count = static_cast<int>(statuses.size());

  const float room = std::min(placement.slot.w - 6, 210.F);
  const bool one_row = parts.scale < 1 || room >= kTwoRowStep * static_cast<float>(count);
  const int per_row = std::max(1, one_row ? count : (count + 1) / 2);
  const float step = std::min(one_row ? kStatusStep * parts.scale : kTwoRowStep,
                              room / static_cast<float>(per_row));
  for (int i = 0; i < count; ++i) {
    const int row = i / per_row;
    const auto in_row = static_cast<float>(std::min(per_row, count - row * per_row));
    const Vec2 centre{
        placement.home.x + (static_cast<float>(i % per_row) - (in_row - 1) / 2) * step,
        parts.health.bottom() + 4 * parts.scale + (static_cast<float>(row) + 0.5F) * step};
    layout.regions.push_back({{.kind = Widget::Kind::status,
                               .unit = placement.unit,
                               .card = statuses[i].instance.value_or(CardId{}),
                               .subject = statuses[i].status.definition},
                              Rect::around(centre, Vec2{step, step} * 0.94F)});
  }
}

}  // namespace

UnitLayout layout_of(const view::DrawList& stage, const view::Placement& placement) {
  UnitLayout parts;
  if (stands_in_tiers(stage, placement.unit.side)) {
    parts.scale = std::min(0.99F, (placement.slot.bottom() - placement.home.y) / kFootroomNeeded);
  }
  const float bar = std::clamp(placement.slot.w - 34 * parts.scale, 10.F, 136 * parts.scale);
  parts.health = Rect::around(placement.home + Vec2{0, 20 * parts.scale}, {bar, 16 * parts.scale});
  parts.intent = {placement.home.x, std::max(kIntentCeiling + 26 * parts.scale,
                                             placement.bounds.y - 27 * parts.scale)};
  const float top = parts.intent.y - 21 * parts.scale;
  const float width = std::min(placement.slot.w, std::max(bar, placement.bounds.w));
  parts.area = {placement.home.x - width / 2, top, width, parts.health.bottom() + 2 - top};
  return parts;
}

/// Adds a region for each standing unit, and for each of its statuses.
void place_units(BattleLayout& layout, const LayoutContext& context) {
  const Scene& scene = context.scene;
  const bool is_covered = context.hud.picker && context.hud.picker->covers_stage();
  for (const view::Placement& placement : scene.stage.units) {
    const Snapshot::Unit* unit = scene.shown().unit(placement.unit);
    if (unit != nullptr && !unit->dead && !unit->gone) {
      const UnitLayout parts = layout_of(scene.stage, placement);
      layout.regions.push_back({Widget::of(placement.unit), parts.area, kUnitRow});
      add_statuses(layout, placement, parts, shown_statuses(scene.shown(), *unit));
      if (!unit->intent.empty() && !is_covered) {
        const float width = std::min(placement.slot.w, kWidestIntent);
        layout.intents.push_back({parts.intent.x - width / 2,
                                  parts.intent.y - kAboveIntent * parts.scale, width,
                                  (kAboveIntent + 21) * parts.scale});
      }
    }
  }
}

}  // namespace cardtree::gui
