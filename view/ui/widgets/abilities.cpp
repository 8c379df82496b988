#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "view/looks/art.hpp"
#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/unit_layout.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

/// A minion's only ability, if it is free, has no icon: the minion itself is what the player drags.
bool needs_icons(const Scene& scene, UnitId id, const std::vector<CardId>& abilities) {
  if (abilities.size() != 1 || seat_of(scene.after.encounter(), id)) {
    return !abilities.empty();
  }
  const Json& body = scene.shown().card(abilities.front())->definition->body;
  return body["cost"].integer().value_or(body["cost"].is_null() ? 0 : 1) != 0 ||
         !body["costs"].is_null() || !body["cooldown"].is_null();
}

bool can_use(const PaintContext& context, CardId ability) {
  const Scene& scene = context.scene;
  return context.hud.in_control && !context.hud.is_queued(ability) &&
         scene.after.commander(context.shown().card(ability)->owner) == scene.hero &&
         !context.shown().unit(scene.hero_id())->ended && context.cache.playable(scene, ability);
}

/// Its body in one colour, a little to each side. The body itself then covers all but the rim.
void paint_outline(const PaintContext& context, UnitId unit, Rgba color) {
  constexpr int kSides = 8;
  constexpr float kWidth = 3;
  const auto channel = [](std::uint8_t value) { return static_cast<float>(value) / 255; };
  for (const view::Sprite& body : context.scene.stage.sprites) {
    for (int side = 0; body.unit == unit && side < kSides; ++side) {
      const float angle = 2 * kPi * static_cast<float>(side) / kSides;
      view::Sprite rim = body;
      rim.position = rim.position + Vec2{std::cos(angle), std::sin(angle)} * kWidth;
      rim.flash = {channel(color.r), channel(color.g), channel(color.b)};
      context.painter.sprite(rim);
    }
  }
}

void paint_ability(const PaintContext& context, const Region& region) {
  const CardId ability = region.widget.card;
  const Definition& definition = *context.shown().card(ability)->definition;
  const view::Palette& colors = context.theme.colors;
  const bool is_taken = context.hud.holds(ability) || context.hud.is_queued(ability);
  const bool is_open =
      context.cache.terms(context.scene, ability).obstacle == rules::Obstacle::none;
  const Rgba line = can_use(context, ability) ? colors.ready : colors.edge;
  const Rect rect = region.rect.grown(4 * paint_highlight(context, region));
  context.painter.plate(context.theme.plates.ability, rect, is_taken ? colors.accent : line);
  if (const view::SpriteFrame* icon = view::icon_of(context.looks(), definition)) {
    context.painter.icon(*icon, rect.grown(-rect.w * 0.12F),
                         is_open ? PictureStyle{} : PictureStyle{.tint = colors.dull, .grey = 1});
  }
  paint_terms(context, ability, rect);
  paint_focus_ring(context, region);
}

}  // namespace

void place_abilities(BattleLayout& layout, const LayoutContext& context) {
  const Scene& scene = context.scene;
  for (const view::Placement& placement : scene.stage.units) {
    const Snapshot::Unit* unit = scene.shown().unit(placement.unit);
    if (unit == nullptr || unit->dead || unit->gone ||
        !needs_icons(scene, placement.unit, abilities_of(scene, placement.unit))) {
      continue;
    }
    const std::vector<CardId>& abilities = abilities_of(scene, placement.unit);
    const UnitLayout parts = layout_of(scene.stage, placement);
    const float step = std::min(parts.ability.h + 4, (parts.health.y - parts.ability.y) /
                                                         static_cast<float>(abilities.size()));
    Rect rect = parts.ability;
    for (const CardId ability : abilities) {
      layout.regions.push_back(
          {{.kind = Widget::Kind::ability, .unit = placement.unit, .card = ability},
           rect,
           kUnitRow});
      rect.y += step;
    }
  }
}

void paint_abilities(const PaintContext& context) {
  for (const Region& region : context.layout.regions_of(Widget::Kind::ability)) {
    const Canvas::Layer layer{
        context.canvas(), {}, context.scene.stage.placement(region.widget.unit)->opacity};
    paint_ability(context, region);
  }
}

void paint_terms(const PaintContext& context, CardId card, const Rect& icon) {
  const rules::PlayTerms& terms = context.cache.terms(context.scene, card);
  const CardFace& face = context.cache.face(context.scene, card);
  const auto mark = [&](Vec2 at, const std::string& text, Rgba color) {
    const Canvas::Layer layer{context.canvas(), {at, 0, icon.w / 52}};
    paint_badge(context.painter, {}, text, color);
  };
  if (!face.cost.empty() && face.cost != "0") {
    mark({icon.x + 3, icon.y + 4}, face.cost, face.cost_color);
  }
  const Vec2 corner{icon.right() - 3, icon.bottom() - 4};
  if (terms.wait > 0) {
    mark(corner, std::to_string(terms.wait), context.theme.colors.muted);
  } else if (terms.uses_left > 1) {
    mark(corner, "×" + std::to_string(*terms.uses_left), context.theme.colors.text);
  }
}

bool is_ready(const PaintContext& context, UnitId unit) {
  const Snapshot::Unit* shown = context.shown().unit(unit);
  return shown != nullptr &&
         std::ranges::any_of(abilities_of(context.scene, unit),
                             [&](CardId ability) { return can_use(context, ability); });
}

void paint_ready_units(const PaintContext& context) {
  for (const view::Placement& placement : context.scene.stage.units) {
    const bool is_held = context.hud.held && context.hud.held->from == placement.unit;
    if (is_held || (!context.hud.held && is_ready(context, placement.unit))) {
      const Rgba color = is_held ? context.theme.colors.accent : context.theme.colors.ready;
      context.painter.plate(context.theme.plates.ready,
                            placement.bounds.moved(placement.position - placement.home), color);
      paint_outline(context, placement.unit, color);
    }
  }
}

std::string terms_text(TooltipBuilder& tips, CardId card) {
  const Scene& scene = tips.scene;
  const Writer& writer = tips.writer();
  const rules::PlayTerms& terms = tips.cache.terms(scene, card);
  const CardFace& face = tips.cache.face(scene, card);
  std::string costs;
  const auto add_cost = [&](const std::string& amount, const std::string& name) {
    costs += (costs.empty() ? "" : ", ") +
             writer.ui("ui.cost.amount", {{"n", amount}, {"resource", name}});
  };
  const Definition* pays =
      face.resource != nullptr
          ? face.resource
          : scene.after.encounter().content().find(Section::variables, scene.theme().roles.energy);
  if (!face.cost.empty() && face.cost != "0" && pays != nullptr) {
    add_cost(face.cost, writer.name(*pays));
  }
  for (const rules::PlayTerms::Cost& cost : terms.costs) {
    add_cost(std::to_string(cost.amount), cost_name(writer, cost));
  }
  std::string text = costs.empty() ? "" : "\n" + writer.ui("ui.tip.costs", {{"costs", costs}});
  if (scene.after.commander(tips.shown().card(card)->owner) != scene.hero) {
    return text;
  }
  if (terms.obstacle != rules::Obstacle::none) {
    return text + "\n" + obstacle_text(tips.cache.faces(scene), scene.after, tips.shown(), card);
  }
  if (tips.hud.in_control && tips.cache.playable(scene, card)) {
    const bool aims =
        !scene.after.next_targets(play_command(scene.after, tips.shown(), card)).empty();
    text += "\n" + tips.cache.ui("tip", aims ? "drag" : "use");
  }
  return text;
}

void ability_tooltip(TooltipBuilder& tips, const Widget& widget) {
  const Definition* definition = tips.shown().card(widget.card)->definition;
  const CardFace& face = tips.cache.face(tips.scene, widget.card);
  Text text = face.text;
  text.push_back({.text = terms_text(tips, widget.card)});
  tips.add({face.name, std::move(text), view::icon_of(tips.looks(), *definition)}, definition);
}

}  // namespace cardtree::gui
