#pragma once

#include <optional>
#include <string>

#include "view/ui/hud/hud_event.hpp"
#include "view/ui/hud/paint.hpp"
#include "view/ui/hud/tooltip_builder.hpp"

namespace cardtree::gui {

/// Adds a region for each widget of one kind. It may read the regions of earlier kinds.
using PlaceWidgets = void(BattleLayout& layout, const LayoutContext& context);
/// Paints all widgets of one kind.
using PaintWidgets = void(const PaintContext& context);
using WriteTooltip = void(TooltipBuilder& tips, const Widget& widget);
/// The top left corner of a tooltip of this size. The caller keeps it on the screen.
using PlaceTooltip = Vec2(const BattleLayout& layout, const Region& region, Vec2 size);
/// What a click or Enter on the widget asks for. `pressed_at` is none for a key.
using ActivateWidget = HudEvent(const Widget& widget, HudState& hud,
                                std::optional<Vec2> pressed_at);
/// The widget's name in $CARDTREE_SCREEN_FILE, such as "card slash#3" or "enemy 0".
using NameWidget = std::string(const Widget& widget, const Snapshot& shown);

// The functions that the rows of `widget_table.cpp` name, by the file that defines them.

// units.cpp and unit_layout.cpp
PlaceWidgets place_units;
PaintWidgets paint_units;
WriteTooltip unit_tooltip, status_tooltip;
ActivateWidget press_unit;
NameWidget unit_name, status_name;

// abilities.cpp
PlaceWidgets place_abilities;
PaintWidgets paint_abilities;
WriteTooltip ability_tooltip;
/// Whether the player can use one of the unit's abilities now.
bool is_ready(const PaintContext& context, UnitId unit);
/// The glow behind each unit that is ready.
void paint_ready_units(const PaintContext& context);
/// Lines for a tooltip: what an ability or a playable relic costs, and whether it can be used.
std::string terms_text(TooltipBuilder& tips, CardId card);
/// Its cost, and its uses or its wait, at the corners of its icon.
void paint_terms(const PaintContext& context, CardId card, const Rect& icon);

// tiles.cpp
PlaceWidgets place_tiles;
PaintWidgets paint_tile_labels;
NameWidget tile_widget_name;
/// The ground of each tile, which lies behind the units.
void paint_tiles(Painter& painter, const view::DrawList& stage);
/// Lights up the tiles that can be picked.
void paint_open_tiles(const PaintContext& context);

// turn_order.cpp
PlaceWidgets place_turn_order;
PaintWidgets paint_turn_order;
WriteTooltip turn_tooltip;
NameWidget turn_name;

// opponent.cpp
PlaceWidgets place_opponent;
PaintWidgets paint_opponent;
WriteTooltip opponent_tooltip;
ActivateWidget browse_opponent;
NameWidget opponent_name;
/// The card that the opponent has just played, large enough to read.
void paint_opponents_card(const PaintContext& context);

// buttons.cpp
PlaceWidgets place_bar_buttons, place_resume_button, place_end_turn_button, place_overlay_buttons;
PaintWidgets paint_bar_buttons, paint_resume_button, paint_end_turn_button, paint_overlay_buttons;
WriteTooltip button_tooltip;
ActivateWidget press_button;
NameWidget button_name;
struct ButtonLook;
void paint_button(const PaintContext& context, const Region& region, const ButtonLook& look);
/// Makes the units dead to the pointer, and leaves the top bar live.
void cover_units(BattleLayout& layout);

// items.cpp
PlaceWidgets place_items;
PaintWidgets paint_items;
WriteTooltip item_tooltip;

// resources.cpp
PlaceWidgets place_resources;
PaintWidgets paint_resources;
WriteTooltip resource_tooltip;
NameWidget resource_name;
/// The battle's amount if the variable is the battle's, or else the unit's.
int resource_amount(const Snapshot& shown, UnitId unit, const Definition& resource);
/// The box for one unit's resource, which that unit's tooltip shows too.
void add_resource_tip(TooltipBuilder& tips, UnitId unit, const Definition& resource);

// piles.cpp
PlaceWidgets place_piles;
PaintWidgets paint_piles;
WriteTooltip pile_tooltip;
ActivateWidget browse_pile;
NameWidget pile_name;

// cards.cpp and card_layout.cpp
PlaceWidgets place_cards;
PaintWidgets paint_cards;
WriteTooltip card_tooltip;
ActivateWidget pick_up_card;
NameWidget card_name;

// map.cpp
PlaceWidgets place_map;
PaintWidgets paint_map;
WriteTooltip place_tooltip_text;
ActivateWidget go_to_place;
NameWidget place_name;

// page.cpp
PlaceWidgets place_page;
PaintWidgets paint_page;
WriteTooltip page_option_tooltip;
PlaceTooltip tooltip_beside_page;
ActivateWidget take_page_option;
NameWidget page_option_name;

// options.cpp
PlaceWidgets place_options;
PaintWidgets paint_options;
WriteTooltip option_tooltip;
ActivateWidget toggle_option;
NameWidget option_name;
/// The number of rows that a picker's options take on its current page.
int option_rows(const Picker& picker);

// tooltip_positions.cpp
PlaceTooltip tooltip_above, tooltip_below, tooltip_beside, tooltip_beside_card,
    tooltip_beside_option;

}  // namespace cardtree::gui
