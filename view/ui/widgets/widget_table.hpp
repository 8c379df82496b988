#pragma once

#include <cstdint>
#include <vector>

#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {

/// The HUD is laid out in these layers, from the back. A page is painted just over the units.
enum class HudLayer : std::uint8_t { units, panels, cards, page, overlay };

/// A row of the widget table: all that the HUD knows about one kind of widget. The functions are
/// references, so a row that leaves one out does not compile.
struct WidgetType {
  Widget::Kind kind;
  HudLayer layer;
  /// The share of its width, from the left, that no neighbour covers.
  float uncovered;
  PlaceWidgets& place;
  PaintWidgets& paint;
  WriteTooltip& tooltip;
  PlaceTooltip& place_tooltip;
  ActivateWidget& activate;
  NameWidget& name;
};

/// The widget's kind must not be `none`.
const WidgetType& type_of(const Widget& widget);

BattleLayout lay_out(const LayoutContext& context);
void paint_widgets(const PaintContext& context, HudLayer layer);
/// The boxes of the tooltip for the widget in focus, which there must be.
std::vector<Tip> tips_for(const Scene& scene, const HudState& hud, HudCache& cache);
/// Where a tooltip of this size goes: on the screen, where its widget wants it, or else at the
/// nearest place that covers no intent.
Rect place_tooltip(const BattleLayout& layout, const Region& region, Vec2 size);
/// A point where a click reaches the region's widget.
Vec2 click_point(const Region& region);

}  // namespace cardtree::gui
