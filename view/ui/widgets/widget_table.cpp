#include "view/ui/widgets/widget_table.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <utility>

namespace cardtree::gui {
namespace {

// A unit's statuses follow it directly, so that a unit in front covers them too.
void placed_with_its_unit(BattleLayout& /*layout*/, const LayoutContext& /*context*/) {}
void painted_with_its_unit(const PaintContext& /*context*/) {}

void no_tooltip(TooltipBuilder& /*tips*/, const Widget& /*widget*/) {}

HudEvent ignore_press(const Widget& /*widget*/, HudState& /*hud*/,
                      std::optional<Vec2> /*pressed_at*/) {
  return {};
}

/// To add a widget: add its kind to `Widget::Kind`, write its functions, and add a row here.
constexpr std::array kWidgetTable{
    WidgetType{Widget::Kind::unit, HudLayer::units, 1, place_units, paint_units, unit_tooltip,
               tooltip_beside, press_unit, unit_name},
    WidgetType{Widget::Kind::status, HudLayer::units, 1, placed_with_its_unit,
               painted_with_its_unit, status_tooltip, tooltip_beside, ignore_press, status_name},
    WidgetType{Widget::Kind::ability, HudLayer::units, 1, place_abilities, paint_abilities,
               ability_tooltip, tooltip_beside, pick_up_card, card_name},
    WidgetType{Widget::Kind::tile, HudLayer::units, 1, place_tiles, paint_tile_labels, no_tooltip,
               tooltip_above, ignore_press, tile_widget_name},
    WidgetType{Widget::Kind::bar_button, HudLayer::panels, 1, place_bar_buttons, paint_bar_buttons,
               button_tooltip, tooltip_below, press_button, button_name},
    WidgetType{Widget::Kind::resume_button, HudLayer::panels, 1, place_resume_button,
               paint_resume_button, button_tooltip, tooltip_below, press_button, button_name},
    WidgetType{Widget::Kind::turn, HudLayer::panels, 1, place_turn_order, paint_turn_order,
               turn_tooltip, tooltip_below, ignore_press, turn_name},
    WidgetType{Widget::Kind::opponent, HudLayer::panels, 1, place_opponent, paint_opponent,
               opponent_tooltip, tooltip_beside, browse_opponent, opponent_name},
    WidgetType{Widget::Kind::item, HudLayer::panels, 1, place_items, paint_items, item_tooltip,
               tooltip_below, pick_up_card, card_name},
    WidgetType{Widget::Kind::resource, HudLayer::panels, 1, place_resources, paint_resources,
               resource_tooltip, tooltip_above, ignore_press, resource_name},
    WidgetType{Widget::Kind::pile, HudLayer::panels, 1, place_piles, paint_piles, pile_tooltip,
               tooltip_above, browse_pile, pile_name},
    WidgetType{Widget::Kind::end_turn_button, HudLayer::panels, 1, place_end_turn_button,
               paint_end_turn_button, button_tooltip, tooltip_above, press_button, button_name},
    WidgetType{Widget::Kind::card, HudLayer::cards, 0.5F, place_cards, paint_cards, card_tooltip,
               tooltip_beside_card, pick_up_card, card_name},
    WidgetType{Widget::Kind::place, HudLayer::page, 1, place_map, paint_map, place_tooltip_text,
               tooltip_beside_option, go_to_place, place_name},
    WidgetType{Widget::Kind::page_option, HudLayer::page, 1, place_page, paint_page,
               page_option_tooltip, tooltip_beside_page, take_page_option, page_option_name},
    WidgetType{Widget::Kind::option, HudLayer::overlay, 1, place_options, paint_options,
               option_tooltip, tooltip_beside_option, toggle_option, option_name},
    WidgetType{Widget::Kind::overlay_button, HudLayer::overlay, 1, place_overlay_buttons,
               paint_overlay_buttons, button_tooltip, tooltip_beside, press_button, button_name},
};

constexpr bool has_each_kind_in_order() {
  for (std::size_t i = 0; i < kWidgetTable.size(); ++i) {
    if (kWidgetTable[i].kind != static_cast<Widget::Kind>(i)) {
      return false;
    }
  }
  return kWidgetTable.size() == static_cast<std::size_t>(Widget::Kind::none);
}
static_assert(has_each_kind_in_order(), "each Widget::Kind needs a row, in the enum's order");
static_assert(std::ranges::is_sorted(kWidgetTable, {}, &WidgetType::layer),
              "rows go from the back layer to the front one");

}  // namespace

const WidgetType& type_of(const Widget& widget) {
  assert(widget.kind != Widget::Kind::none);
  return kWidgetTable[static_cast<std::size_t>(widget.kind)];
}

BattleLayout lay_out(const LayoutContext& context) {
  BattleLayout layout{.places = &context.theme.places,
                      .has_board = !context.scene.stage.tiles.empty()};
  layout.regions.reserve(96);
  for (const WidgetType& type : kWidgetTable) {
    type.place(layout, context);
    if (type.layer < HudLayer::page) {
      layout.first_overlay = layout.regions.size();
    }
  }
  assert(layout.first_live <= layout.regions.size());
  return layout;
}

void paint_widgets(const PaintContext& context, HudLayer layer) {
  for (const WidgetType& type : kWidgetTable) {
    if (type.layer == layer) {
      type.paint(context);
    }
  }
}

std::vector<Tip> tips_for(const Scene& scene, const HudState& hud, HudCache& cache) {
  TooltipBuilder tips{scene, hud, cache};
  type_of(hud.focus).tooltip(tips, hud.focus);
  return std::move(tips).finish();
}

Vec2 click_point(const Region& region) {
  const float covered = region.rect.w * (1 - type_of(region.widget).uncovered);
  return region.rect.centre() - Vec2{covered / 2, 0};
}

}  // namespace cardtree::gui
