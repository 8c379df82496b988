#include <algorithm>
#include <string>

#include "view/looks/art.hpp"
#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/hud/sides.hpp"

namespace cardtree::gui {
namespace {

/// HP, money, the floor and the room.
void paint_run_figures(const PaintContext& context) {
  const Snapshot& shown = context.shown();
  const Snapshot::Unit* hero = shown.unit(context.scene.hero_id());
  if (hero == nullptr) {
    return;
  }
  Painter& painter = context.painter;
  std::string place;
  const auto append = [&](const std::string& more) {
    place += (place.empty() || more.empty() ? "" : "  ·  ") + more;
  };
  if (const int floors = context.cache.run()->floors; floors > 0) {
    append(context.cache.writer().ui("ui.run.floor", {{"n", std::to_string(floors)}}));
  }
  if (shown.room != nullptr && !context.hud.map) {
    append(context.cache.name(*shown.room));
  }
  append(context.hud.info.caption);
  const view::Theme& theme = context.theme;
  const Rect& area = theme.places.run_figures;
  const TextStyle style =
      text_style(theme.labels.run_place, Align::left, std::max(1.F, area.w - 212));
  const float width = std::min(style.width, label_width(painter.fonts(), place, style));
  const Canvas::Layer placed{context.canvas(), {{area.x, area.centre().y}}};
  painter.plate(theme.plates.run_figures, {0, -area.h / 2, 212 + width, area.h});
  paint_emblem(painter, view::icon_named(context.looks(), "heart"), "+", {8, -11, 22, 22});
  int hp = 0;
  int max_hp = 0;
  for (const UnitId body : bodies_of(shown, context.scene.hero_id())) {
    hp += shown.unit(body)->hp;
    max_hp += shown.unit(body)->max_hp;
  }
  painter.label(std::to_string(hp) + "/" + std::to_string(max_hp), {34, 0},
                text_style(theme.labels.run_health, Align::left, 72));
  paint_gold(painter, {116, 0}, hero->variable(theme.roles.money), theme.colors.accent);
  painter.label(place, {196, 0}, style);
}

}  // namespace

void paint_hud_backing(const PaintContext& context) {
  Painter& painter = context.painter;
  const view::Theme& theme = context.theme;
  const view::Places& places = theme.places;
  const Canvas& canvas = context.canvas();
  if (!context.hud.map && !context.hud.page) {
    painter.plate(theme.plates.behind_hand,
                  canvas.with_margins({0, places.hand.y, kStage.w, kStage.h}));
  }
  painter.plate(theme.plates.behind_hud, canvas.with_margins(kStage));
  if (places.top_bar.shown()) {
    painter.plate(theme.plates.top_bar, canvas.with_margins(places.top_bar));
  }

  const std::optional<RunStatus>& run = context.cache.run();
  const std::string heading =
      context.scene.between_battles()
          ? context.cache.writer().ui("ui.run.act", {{"n", std::to_string(run->act + 1)}})
          : context.cache.turn();
  if (places.turn.shown()) {
    painter.label_in(heading, places.turn, text_style(theme.labels.turn));
  }
  if (run) {
    paint_run_figures(context);
    return;
  }
  const std::string& caption = context.hud.info.caption;
  if (places.caption.shown()) {
    painter.label_in(context.cache.title() + (caption.empty() ? "" : "  ·  " + caption),
                     places.caption, text_style(theme.labels.caption));
  }
}

}  // namespace cardtree::gui
