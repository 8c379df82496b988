#include <algorithm>
#include <string>

#include "view/looks/art.hpp"
#include "view/ui/theme.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

/// The battle's amount if the variable is the battle's, or else the unit's.
int resource_amount(const Snapshot& shown, UnitId unit, const Definition& resource) {
  if (resource.body["on"].text() != "battle") {
    return shown.unit(unit)->variable(resource.id);
  }
  const auto found = shown.variables.find(resource.id);
  return found == shown.variables.end() ? 0 : found->second;
}

void paint_energy(const PaintContext& context, const Rect& rect, int amount) {
  Painter& painter = context.painter;
  const Rgba glow = Rgba::hex(0xF0A030);
  if (amount > 0) {
    context.canvas().disc(rect.centre(), rect.w * 0.46F, {.fill = glow.faded(0.5F), .blur = 30});
  }
  if (const view::SpriteFrame* gem = view::icon_named(context.looks(), "energy")) {
    painter.icon(*gem, rect,
                 {.tint = amount > 0 ? kWhite : theme::kMuted, .grey = amount > 0 ? 0 : 0.8F});
  } else {
    context.canvas().disc(rect.centre(), rect.w * 0.44F,
                          {.fill = amount > 0 ? glow : theme::kEdge,
                           .to = theme::kPanel,
                           .border = 3,
                           .line = theme::kGold});
  }
  painter.label(
      std::to_string(amount), rect.centre(),
      {.size = 40, .align = Align::centre, .outline = theme::kInk, .width = rect.w * 0.7F});
}

void paint_resource(const PaintContext& context, const Region& region) {
  const Definition& resource = *region.widget.subject;
  const Rect& rect = region.rect;
  const int amount = resource_amount(context.shown(), context.scene.hero_id(), resource);
  if (resource.id == "energy") {
    paint_energy(context, rect, amount);
  } else {
    context.painter.box(
        rect,
        {.fill = theme::kPanel.faded(0.9F), .radius = 14, .border = 1.5F, .line = theme::kArcane});
    context.painter.label(context.cache.name(resource), {rect.x + 11, rect.centre().y},
                          {.size = 13, .color = theme::kCream, .width = rect.w - 44});
    context.painter.label(std::to_string(amount), {rect.right() - 10, rect.centre().y},
                          {.size = 18, .color = kWhite, .align = Align::right, .width = 24});
  }
  paint_focus_ring(context, region);
}

}  // namespace

void place_resources(BattleLayout& layout, const LayoutContext& context) {
  if (context.hero() == nullptr || !context.shows_hand()) {
    return;
  }

  const auto others = static_cast<float>(context.cache.resources().size()) - 1;
  const float step = std::min(32.F, 96 / std::max(1.F, others));
  float y = 592 - step * others / 2;
  for (const Definition* resource : context.cache.resources()) {
    const Widget widget{.kind = Widget::Kind::resource, .subject = resource};
    if (resource->id == "energy") {
      layout.regions.push_back({widget, {16, 548, 88, 88}, kHandRow});
    } else {
      layout.regions.push_back({widget, {108, y, 98, step - 4}, kHandRow});
      y += step;
    }
  }
}

void paint_resources(const PaintContext& context) {
  for (const Region& region : context.layout.regions_of(Widget::Kind::resource)) {
    paint_resource(context, region);
  }
}

void add_resource_tip(TooltipBuilder& tips, UnitId unit, const Definition& resource) {
  tips.add({tips.cache.name(resource) + " " +
                std::to_string(resource_amount(tips.shown(), unit, resource)),
            resource.id == "energy" ? plain_text(tips.cache.ui("tip", "energy"))
                                    : tips.cache.describe(resource)},
           &resource);
}

void resource_tooltip(TooltipBuilder& tips, const Widget& widget) {
  add_resource_tip(tips, tips.scene.hero_id(), *widget.subject);
}

std::string resource_name(const Widget& widget, const Snapshot& /*shown*/) {
  return "resource " + widget.subject->id;
}

}  // namespace cardtree::gui
