#include <algorithm>
#include <string>
#include <utility>

#include "view/looks/art.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

void paint_main_resource(const PaintContext& context, const Rect& rect,
                         const view::ResourceStyle& style, int amount) {
  const view::Theme& theme = context.theme;
  Painter& painter = context.painter;
  painter.plate(theme.plates.main_resource, rect, style.color.faded(amount > 0 ? 1 : 0));
  if (style.icon == nullptr) {
    painter.plate(theme.plates.no_icon, rect.grown(-rect.w * 0.06F));
  } else {
    painter.icon(*style.icon, rect,
                 amount > 0 ? PictureStyle{}
                            : PictureStyle{.tint = theme.colors.dull_picture, .grey = 0.8F});
  }
  painter.label(std::to_string(amount), rect.centre(),
                text_style(theme.labels.main_resource, Align::centre, rect.w * 0.7F, style.color));
}

void paint_resource(const PaintContext& context, const Region& region) {
  const Definition& resource = *region.widget.subject;
  const Rect& rect = region.rect;
  const int amount = resource_amount(context.shown(), context.scene.hero_id(), resource);
  const view::ResourceStyle& style =
      std::ranges::find(context.cache.resources(), &resource, &HudCache::Resource::variable)->style;
  if (style.main) {
    paint_main_resource(context, rect, style, amount);
  } else {
    const view::Labels& labels = context.theme.labels;
    context.painter.plate(context.theme.plates.resource, rect, style.color);
    const std::string& name = context.cache.name(resource);
    const float room = rect.w - 44;
    // A name that would shrink past reading gives way to the icon.
    if (style.icon != nullptr && label_width(context.painter.fonts(), name,
                                             text_style(labels.resource_name)) > room * 1.3F) {
      context.painter.icon(*style.icon, {rect.x + 10, rect.y + 1, rect.h - 2, rect.h - 2});
    } else {
      context.painter.label(name, {rect.x + 11, rect.centre().y},
                            text_style(labels.resource_name, Align::left, room, style.color));
    }
    context.painter.label(std::to_string(amount), {rect.right() - 10, rect.centre().y},
                          text_style(labels.resource, Align::right, 24, style.color));
  }
  paint_focus_ring(context, region);
}

}  // namespace

int resource_amount(const Snapshot& shown, UnitId unit, const Definition& resource) {
  if (resource.body["on"].text() != "battle") {
    return shown.unit(unit)->variable(resource.id);
  }
  const auto found = shown.variables.find(resource.id);
  return found == shown.variables.end() ? 0 : found->second;
}

void place_resources(BattleLayout& layout, const LayoutContext& context) {
  if (context.hero() == nullptr || !context.shows_hand()) {
    return;
  }

  const auto others = static_cast<float>(std::ranges::count_if(
      context.cache.resources(), [](const HudCache::Resource& each) { return !each.style.at; }));
  const Rect& area = context.theme.places.other_resources;
  const float step = std::min(32.F, area.h / std::max(1.F, others));
  float y = area.centre().y - step * others / 2;
  for (const auto& [variable, style] : context.cache.resources()) {
    const Rect rect =
        style.at ? *style.at : Rect{area.x, std::exchange(y, y + step), area.w, step - 4};
    layout.regions.push_back(
        {{.kind = Widget::Kind::resource, .subject = variable}, rect, kHandRow});
  }
}

void paint_resources(const PaintContext& context) {
  for (const Region& region : context.layout.regions_of(Widget::Kind::resource)) {
    paint_resource(context, region);
  }
}

void add_resource_tip(TooltipBuilder& tips, UnitId unit, const Definition& resource) {
  tips.add(
      {tips.cache.name(resource) + " " +
           std::to_string(resource_amount(tips.shown(), unit, resource)),
       resource.id == tips.scene.theme().roles.energy ? plain_text(tips.cache.ui("tip", "energy"))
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
