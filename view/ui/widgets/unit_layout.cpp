#include "view/ui/widgets/unit_layout.hpp"

#include <algorithm>
#include <variant>

#include "core/model/instances.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kStatusStep = 32;
/// The step for two rows of statuses, small enough that they end above the hand.
constexpr float kTwoRowStep = 23;
/// No intent reaches higher than this, which leaves room for a top bar.
constexpr float kIntentCeiling = 48;
constexpr float kWidestIntent = 200;
/// From the centre of an intent up to the top of the tag that names its target.
constexpr float kAboveIntent = 45;

/// Its keywords that name an icon, and then its statuses.
std::vector<ShownStatus> icons_under(const Scene& scene, const Snapshot::Unit& unit) {
  std::vector<ShownStatus> icons = shown_statuses(scene.shown(), unit);
  if (unit.definition == nullptr) {
    return icons;
  }
  for (std::ptrdiff_t place = 0; const Json& id : unit.definition->body["keywords"].items()) {
    const Definition* keyword =
        scene.after.encounter().content().find(Section::keywords, id.text(), id.where());
    if (keyword != nullptr &&
        view::own_version(scene.animator.looks(), *keyword).body["look"]["icon"].is_string()) {
      icons.insert(icons.begin() + place++, {.status = {keyword}});
    }
  }
  return icons;
}

/// In up to two rows under the health bar, and smaller when there are many.
void add_statuses(BattleLayout& layout, const view::Placement& placement, const UnitLayout& parts,
                  const std::vector<ShownStatus>& statuses) {
  const int count = static_cast<int>(statuses.size());

  const float room = std::min(placement.slot.w - 6, 210.F);
  const bool one_row =
      parts.scale < 1 || placement.tight || room >= kTwoRowStep * static_cast<float>(count);
  const int per_row = std::max(1, one_row ? count : (count + 1) / 2);
  const float step =
      std::min(one_row && !placement.tight ? kStatusStep * parts.scale : kTwoRowStep * parts.scale,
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
  UnitLayout parts{.scale = placement.mark_scale};
  const float scale = parts.scale;
  const Rect& body = placement.bounds;
  const float bar =
      std::clamp(placement.slot.w - 34 * scale, 10.F, (placement.tight ? 108.F : 136.F) * scale);
  parts.health = Rect::around(placement.home + Vec2{0, (placement.tight ? 12.F : 20.F) * scale},
                              {bar, 16 * scale});
  parts.intent = {placement.home.x, std::max(kIntentCeiling + 26 * scale, body.y - 27 * scale)};
  const float forwards = (placement.unit.side == Side::hero) != stage.mirrored ? 1 : -1;
  // How far from the middle something of this width can stand beside the body, within the slot.
  const auto aside = [&](float width) {
    return std::clamp(body.w / 2 + width / 4, 0.F, std::max(0.F, placement.slot.w - width) / 2);
  };
  if (placement.tight) {
    parts.intent = {placement.home.x + forwards * aside(76 * scale),
                    std::max(placement.slot.y + 18 * scale, body.y + 4 * scale)};
  }
  const float top = parts.intent.y - (placement.tight ? 16.F : 21.F) * scale;
  const float width = std::min(placement.slot.w, std::max(bar, body.w));
  parts.area = {placement.home.x - width / 2, top, width, parts.health.bottom() + 2 - top};
  parts.badges = {parts.health.x - 12 * scale, parts.health.y - (kBadgeHeight / 2 + 4) * scale};
  const float size = (placement.tight ? 32.F : 44.F) * scale;
  parts.ability = Rect::around({placement.home.x - forwards * aside(size + 8), body.y + size / 2},
                               {size, size});
  return parts;
}

std::optional<Rect> area_of(const view::DrawList& stage, const Target& target) {
  if (const UnitId* unit = std::get_if<UnitId>(&target)) {
    const view::Placement* placement = stage.placement(*unit);
    return placement != nullptr ? std::optional{layout_of(stage, *placement).area} : std::nullopt;
  }
  const TileId* id = std::get_if<TileId>(&target);
  const view::TilePlacement* tile = id != nullptr ? stage.placement(*id) : nullptr;
  return tile != nullptr ? std::optional{tile->cell} : std::nullopt;
}

/// Adds a region for each standing unit and each of its statuses, and for the dead who will revive.
void place_units(BattleLayout& layout, const LayoutContext& context) {
  const Scene& scene = context.scene;
  const bool is_covered = context.hud.picker && context.hud.picker->covers_stage();
  for (const view::Placement& placement : scene.stage.units) {
    const Snapshot::Unit* unit = scene.shown().unit(placement.unit);
    if (unit != nullptr && !unit->gone && (!unit->dead || unit->variable("revives_in") > 0)) {
      const UnitLayout parts = layout_of(scene.stage, placement);
      layout.regions.push_back({Widget::of(placement.unit), parts.area, kUnitRow});
      add_statuses(layout, placement, parts, icons_under(scene, *unit));
      if (!unit->intent.empty() && !is_covered) {
        const float width =
            std::min(placement.slot.w, kWidestIntent) / (placement.tight ? 2.F : 1.F);
        const float above = placement.tight ? 16 : kAboveIntent;
        layout.intents.push_back({parts.intent.x - width / 2, parts.intent.y - above * parts.scale,
                                  width, (above + 21) * parts.scale});
      }
    }
  }
}

}  // namespace cardtree::gui
