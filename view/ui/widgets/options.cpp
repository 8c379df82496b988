#include <algorithm>
#include <cassert>
#include <optional>
#include <string>
#include <variant>

#include "view/ui/widgets/unit_layout.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

/// How the cards of a picker's current page are arranged.
struct OptionGrid {
  int first = 0;
  int count = 0;
  int per_row = 1;
  int rows = 0;
};

OptionGrid grid_of(const Picker& picker) {
  const int first = picker.page * Picker::kPageSize;
  const int count = std::min(Picker::kPageSize, picker.size() - first);
  const int per_row = count <= 7 && picker.pages() == 1 ? std::max(1, count) : 7;
  return {first, count, per_row, (count + per_row - 1) / per_row};
}

void place_option_cards(BattleLayout& layout, const Picker& picker) {
  const auto [first, count, per_row, rows] = grid_of(picker);
  const Vec2 size = kCardSize * (per_row <= 5 ? 1.3F : 0.98F);
  const Vec2 step = size + Vec2{per_row <= 5 ? 30.F : 14.F, 20};
  for (int i = 0; i < count; ++i) {
    const int row = i / per_row;
    const Vec2 cell{static_cast<float>(i % per_row) - static_cast<float>(per_row - 1) / 2,
                    static_cast<float>(row) - static_cast<float>(rows - 1) / 2};
    const Vec2 centre{kStage.centre().x + cell.x * step.x, 384 + cell.y * step.y};
    layout.regions.push_back(
        {Widget::option(first + i), Rect::around(centre, size), kOverlayRow + row});
  }
}

void paint_option(const PaintContext& context, const Region& region) {
  const HudState& hud = context.hud;
  const Picker& picker = *hud.picker;
  const int index = region.widget.index;
  const auto picked = std::ranges::find(picker.picked, index);
  const bool is_picked = picked != picker.picked.end();
  const bool focused = hud.focus == region.widget;
  if (picker.on_stage.empty()) {
    const float scale = region.rect.w / kCardSize.x * (focused ? 1.06F : 1);
    const Canvas::Layer layer{context.canvas(), {region.rect.centre(), 0, scale}};
    const Rgba glow = context.theme.colors.text.faded(focused ? 0.8F : 0);
    paint_card(context.painter, picker.faces[index],
               {.glow = is_picked ? context.theme.colors.accent : glow});
  } else if (std::holds_alternative<UnitId>(picker.on_stage[index])) {
    paint_reticle(context.painter, region.rect,
                  focused || is_picked ? context.theme.colors.accent : context.theme.colors.text,
                  focused ? 5 : 2);
  }
  if (is_picked) {
    paint_badge(context.painter, {region.rect.right() - 6, region.rect.y + 2},
                std::to_string(picked - picker.picked.begin() + 1), context.theme.colors.accent);
  }
  if (hud.hint && std::ranges::count(hud.hint->picks, picker.answer(index)) > 0) {
    paint_badge(context.painter, {region.rect.centre().x, region.rect.bottom() + 4},
                context.cache.ui("button", "hint"), context.theme.colors.ready);
  }
}

}  // namespace

int option_rows(const Picker& picker) { return picker.on_stage.empty() ? grid_of(picker).rows : 1; }

void place_options(BattleLayout& layout, const LayoutContext& context) {
  const std::optional<Picker>& picker = context.hud.picker;
  if (!picker || picker->peeking) {
    return;
  }
  layout.first_live = layout.regions.size();
  if (picker->on_stage.empty()) {
    place_option_cards(layout, *picker);
  }
  const view::DrawList& stage = context.scene.stage;
  for (int i = 0; i < std::ssize(picker->on_stage); ++i) {
    if (const std::optional<Rect> area = area_of(stage, picker->on_stage[i])) {
      layout.regions.push_back({Widget::option(i), *area, kOverlayRow});
    }
  }
}

void paint_options(const PaintContext& context) {
  for (const Region& region : context.layout.regions_of(Widget::Kind::option)) {
    paint_option(context, region);
  }
}

void option_tooltip(TooltipBuilder& tips, const Widget& widget) {
  tips.add_card(tips.hud.picker->faces[widget.index]);
}

HudEvent toggle_option(const Widget& widget, HudState& hud, std::optional<Vec2> /*pressed_at*/) {
  assert(hud.picker && widget.index < hud.picker->size());
  const int index = widget.index;
  Picker& picker = *hud.picker;
  if (!picker.playable.empty()) {
    return hud_event::PickUp{picker.playable[index]};
  }
  if (picker.max == 0 || std::erase(picker.picked, index) > 0) {
    return {};
  }
  if (std::ssize(picker.picked) == picker.max) {
    picker.picked.erase(picker.picked.begin());
  }
  picker.picked.push_back(index);
  return picker.instant() ? HudEvent{Button::confirm} : HudEvent{};
}

std::string option_name(const Widget& widget, const Snapshot& /*shown*/) {
  return "option " + std::to_string(widget.index);
}

}  // namespace cardtree::gui
