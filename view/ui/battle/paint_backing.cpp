#include <algorithm>
#include <string>

#include "view/looks/art.hpp"
#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

/// Under the top bar: HP, gold, the floor and the room.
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
  const TextStyle style{.size = 15, .color = theme::kCream, .width = 370};
  const float width = std::min(style.width, label_width(painter.fonts(), place, style));
  const float y = kTopBarHeight + 21;
  painter.box({8, y - 15, 212 + width, 30},
              {.fill = theme::kInk.faded(0.82F), .radius = 15, .border = 1, .line = theme::kEdge});
  paint_emblem(painter, view::icon_named(context.looks(), "heart"), "+", {16, y - 11, 22, 22});
  painter.label(std::to_string(hero->hp) + "/" + std::to_string(hero->max_hp), {42, y},
                {.size = 17, .color = theme::kCream, .width = 72});
  paint_gold(painter, {124, y}, hero->variable("gold"), theme::kGold);
  painter.label(place, {204, y}, style);
}

}  // namespace

void paint_hud_backing(const PaintContext& context) {
  Painter& painter = context.painter;
  const Rect all = context.canvas().bounds().grown(2);
  if (!context.hud.map && !context.hud.page) {
    painter.box({all.x, kHandTop, all.w, all.bottom() - kHandTop},
                {.fill = theme::kInk.faded(0), .to = theme::kInk.faded(0.8F)});
  }
  painter.box({all.x, all.y, all.w, kTopBarHeight - all.y},
              {.fill = theme::kInk.faded(0.92F), .to = theme::kPanel.faded(0.86F)});
  painter.box({all.x, kTopBarHeight, all.w, 1.5F}, {.fill = theme::kBronze});
  painter.box({all.x, kTopBarHeight + 1.5F, all.w, 14},
              {.fill = kBlack.faded(0.3F), .to = kBlack.faded(0)});

  const std::optional<RunStatus>& run = context.cache.run();
  const std::string heading =
      context.scene.between_battles()
          ? context.cache.writer().ui("ui.run.act", {{"n", std::to_string(run->act + 1)}})
          : context.cache.turn();
  painter.label(heading, {18, kTopBarHeight / 2},
                {.size = 20, .color = theme::kGold, .typeface = Typeface::title, .width = 80});
  if (run) {
    paint_run_figures(context);
    return;
  }
  const std::string& caption = context.hud.info.caption;
  painter.label(
      context.cache.title() + (caption.empty() ? "" : "  ·  " + caption), {18, kTopBarHeight + 18},
      {.size = 14, .color = theme::kCream, .outline = theme::kInk.faded(0.7F), .width = 420});
}

}  // namespace cardtree::gui
