#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "view/looks/art.hpp"
#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kItemSize = 38;

void paint_item(const PaintContext& context, const Region& region) {
  const CardId item = region.widget.card;
  const Snapshot::Card& card = *context.shown().card(item);
  const bool usable = context.hud.in_control && context.cache.playable(context.scene, item);
  const bool hinted = context.hud.hint && context.hud.hint->copy == item;
  const bool taken = context.hud.holds(item) || context.hud.is_queued(item);
  if (usable || card.zone == context.theme.roles.potions) {
    const Rgba line = usable ? context.theme.colors.ready.faded(0.7F) : context.theme.colors.edge;
    const view::Plates& plates = context.theme.plates;
    context.painter.plate(taken || hinted ? plates.item_marked : plates.item, region.rect,
                          taken ? context.theme.colors.accent : line);
  }
  const Rect rect = region.rect.grown(5 * paint_highlight(context, region) - 1);
  const rules::PlayTerms& terms = context.cache.terms(context.scene, item);
  {
    const bool is_spent = terms.is_ability && terms.obstacle != rules::Obstacle::none;
    const Canvas::Layer faded{context.canvas(), {}, is_spent ? 0.45F : 1};
    paint_emblem(context.painter, view::icon_of(context.looks(), *card.definition),
                 context.cache.name(*card.definition), rect);
  }
  if (terms.is_ability) {
    paint_terms(context, item, rect);
  }
  bool has_variable = false;
  for (const Json::Member& variable : card.definition->body["vars"].members()) {
    if (const auto value = card.variables.find(variable.key); value != card.variables.end()) {
      context.painter.label(std::to_string(value->second), {rect.right() + 1, rect.bottom() - 5},
                            text_style(context.theme.labels.count, Align::right));
      has_variable = true;
      break;
    }
  }
  if (const std::optional<rules::Counter> counter = context.cache.counter(context.scene, item)) {
    const bool is_next = counter->count + 1 == counter->every;
    TextStyle style = text_style(context.theme.labels.count, Align::centre, rect.w + 4);
    style.color = is_next ? context.theme.colors.accent : style.color;
    context.painter.label(fmt::format("{}/{}", counter->count, counter->every),
                          {rect.centre().x, has_variable ? rect.y + 5 : rect.bottom() - 4}, style);
  }
  paint_focus_ring(context, region);
}

}  // namespace

/// Relics from the start of their place and potions from its end, smaller when there are many.
void place_items(BattleLayout& layout, const LayoutContext& context) {
  const Snapshot::Unit* hero = context.hero();
  if (hero == nullptr) {
    return;
  }
  const Rect& area = context.theme.places.items;
  const bool is_row = area.w >= area.h;
  const float start = is_row ? area.x : area.y;
  float end = is_row ? area.right() : area.bottom();
  for (const Region& button : layout.regions) {
    const bool is_in_bar =
        button.widget.kind == Widget::Kind::bar_button || button.widget.kind == Widget::Kind::turn;
    if (is_in_bar && button.rect.overlaps(area)) {
      end = std::min(end, (is_row ? button.rect.x : button.rect.y) - 10);
    }
  }
  std::vector<CardId> relics = hero->zone(context.theme.roles.relics);
  for (const UnitId body : bodies_of(context.scene.shown(), context.scene.hero_id())) {
    if (body != context.scene.hero_id()) {
      std::ranges::copy(context.scene.shown().unit(body)->zone(context.theme.roles.relics),
                        std::back_inserter(relics));
    }
  }
  const std::vector<CardId>& potions = hero->zone(context.theme.roles.potions);
  const auto count = static_cast<float>(relics.size() + potions.size());
  const float step = std::min(kItemSize + 4, (end - start - 16) / std::max(1.F, count));
  const float size = std::clamp(step - 2, 22.F, kItemSize);
  const auto add = [&](const std::vector<CardId>& items, float along) {
    for (const CardId item : items) {
      const Vec2 centre = is_row ? Vec2{along + step / 2, area.centre().y}
                                 : Vec2{area.centre().x, along + step / 2};
      layout.regions.push_back({{.kind = Widget::Kind::item, .card = item},
                                Rect::around(centre, {size, size}),
                                kBarRow});
      along += step;
    }
  };
  add(relics, start);
  add(potions, end - step * static_cast<float>(potions.size()));
}

void paint_items(const PaintContext& context) {
  for (const Region& region : context.layout.regions_of(Widget::Kind::item)) {
    paint_item(context, region);
  }
}

void item_tooltip(TooltipBuilder& tips, const Widget& widget) {
  const CardId item = widget.card;
  const Definition* definition = tips.shown().card(item)->definition;
  const CardFace& face = tips.cache.face(tips.scene, item);
  Text text = face.text;
  if (const std::optional<rules::Counter> counter = tips.cache.counter(tips.scene, item)) {
    text.push_back({.text = "\n" + tips.writer().ui("ui.tip.counter",
                                                    {{"n", std::to_string(counter->count)},
                                                     {"every", std::to_string(counter->every)}})});
  }
  if (tips.cache.terms(tips.scene, item).is_ability) {
    text.push_back({.text = terms_text(tips, item)});
  } else if (tips.cache.playable(tips.scene, item)) {
    text.push_back({.text = "\n" + tips.cache.ui("tip", "use")});
  }
  tips.add({face.name, std::move(text), view::icon_of(tips.looks(), *definition)}, definition);
  if (!face.flavor.empty()) {
    tips.add({.text = plain_text(face.flavor)});
  }
}

}  // namespace cardtree::gui
