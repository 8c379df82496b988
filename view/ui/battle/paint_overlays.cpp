#include <algorithm>
#include <array>
#include <utility>

#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/hud/run_pages.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

constexpr float kMiddle = kStage.centre().x;

void paint_banners(const PaintContext& context) {
  const Millis now = context.scene.animator.now();
  for (const HudCache::Banner& banner : context.cache.banners()) {
    if (context.theme.places.banner.shown() && banner.start < now && now < banner.end) {
      const auto edge = static_cast<float>(std::min(now - banner.start, banner.end - now));
      const Canvas::Layer layer{context.canvas(), {}, std::min(1.F, edge / 160)};
      paint_heading(
          context.painter, banner.text, context.theme.places.banner, context.theme.labels.banner,
          context.theme.plates.banner,
          banner.side == Side::hero ? context.theme.colors.accent : context.theme.colors.bad);
    }
  }
}

void paint_outcome(const PaintContext& context, bool won, float y) {
  const view::Theme& theme = context.theme;
  paint_heading(context.painter, context.cache.ui("result", won ? "win" : "loss"),
                Rect::around({kMiddle, y}, {900, 0}), theme.labels.result, theme.plates.result,
                won ? theme.colors.accent : theme.colors.bad);
}

void paint_picker_heading(const PaintContext& context, const Picker& picker) {
  Painter& painter = context.painter;
  if (picker.peeking) {
    return;
  }
  // Units are picked where they stand, so then only the hand is covered.
  const view::Theme& theme = context.theme;
  float top = picker.size() > 7 ? 72 : 140;
  if (picker.covers_stage()) {
    painter.plate(theme.plates.behind_picker, context.canvas().with_margins(kStage));
  } else {
    painter.plate(theme.plates.behind_prompt,
                  context.canvas().with_margins({0, theme.places.hand.y - 4, kStage.w, kStage.h}));
    top = 566;
  }
  paint_heading(painter, picker.title, top);
  std::string detail = picker.subtitle;
  const auto append = [&](const std::string& more) {
    detail += (detail.empty() ? "" : "  ·  ") + more;
  };
  const Writer& writer = context.cache.writer();
  if (picker.max > 0 && !picker.instant()) {
    append(writer.ui("ui.picker.picked", {{"n", std::to_string(picker.picked.size())},
                                          {"max", std::to_string(picker.max)}}));
  }
  if (picker.pages() > 1) {
    append(writer.ui("ui.picker.page", {{"n", std::to_string(picker.page + 1)},
                                        {"of", std::to_string(picker.pages())}}));
  }
  painter.label(detail, {kMiddle, top + 38},
                text_style(theme.labels.subtitle, Align::centre, 1000));
}

/// How far the run came, and with what.
void paint_ending(const PaintContext& context, bool won) {
  Painter& painter = context.painter;
  const Writer& writer = context.cache.writer();
  const Snapshot::Unit& hero = *context.shown().unit(context.scene.hero_id());
  const view::Theme& theme = context.theme;
  const float top = theme.places.field.y;
  painter.plate(theme.plates.behind_ending,
                context.canvas().with_margins({0, top > 0 ? top + 2 : 0, kStage.w, kStage.h}));
  paint_outcome(context, won, 170);
  painter.label(
      writer.ui(won ? "ui.run.won" : "ui.run.lost",
                {{"name", context.cache.title()}, {"act", act_name(context.scene, context.cache)}}),
      {kMiddle, 244}, text_style(theme.labels.ending, Align::centre, 900));
  const auto level = context.shown().variables.find("difficulty");
  const auto figures = std::to_array<std::pair<std::string_view, std::size_t>>({
      {"ui.ending.floors", context.cache.run()->floors},
      {"ui.ending.difficulty", level == context.shown().variables.end() ? 0 : level->second},
      {"ui.ending.cards", run_deck(context.scene).size()},
      {"ui.ending.relics", hero.zone(theme.roles.relics).size()},
      {"ui.ending.gold", hero.variable(theme.roles.money)},
  });
  const Rect plate = Rect::around({kMiddle, 410}, {400, 236});
  painter.plate(theme.plates.panel, plate);
  float y = plate.y + 38;
  for (const auto& [name, figure] : figures) {
    painter.label(writer.ui(name), {plate.x + 32, y},
                  text_style(theme.labels.ending_name, Align::left, 240));
    painter.label(std::to_string(figure), {plate.right() - 32, y},
                  text_style(theme.labels.ending_figure, Align::right));
    y += 40;
  }
}

void paint_result(const PaintContext& context) {
  const bool won = context.shown().outcome == Outcome::win;
  if (context.cache.run() && context.scene.after.outcome() != Outcome::ongoing) {
    paint_ending(context, won);
    return;
  }
  paint_outcome(context, won, 150);
  context.painter.label(context.cache.writer().ui(won ? "ui.result.won_in" : "ui.result.lost_in",
                                                  {{"n", std::to_string(context.shown().turn)}}),
                        {kMiddle, 214},
                        text_style(context.theme.labels.result_detail, Align::centre));
  if (won && !context.hud.info.victory_text.empty()) {
    paint_heading(context.painter, context.hud.info.victory_text, 538);
  }
}

void paint_picker_or_result(const PaintContext& context) {
  const Canvas::Layer layer{context.canvas(), {}, context.hud.overlay_opacity};
  if (context.hud.picker) {
    paint_picker_heading(context, *context.hud.picker);
  } else if (shows_result(context.scene) && !context.hud.map) {
    paint_result(context);
  }
  paint_widgets(context, HudLayer::overlay);
}

void paint_messages(const PaintContext& context) {
  const HudState& hud = context.hud;
  const Rect& area = context.theme.places.message;
  if (!hud.notice.empty()) {
    const Canvas::Layer layer{context.canvas(), {}, hud.notice_opacity};
    paint_message(context.painter, hud.notice, hud.picker ? Rect{area.x, 8, area.w, area.h} : area,
                  context.theme.colors.accent);
  } else if (hud.paused) {
    paint_message(context.painter, context.cache.ui("prompt", "paused"), area,
                  context.theme.colors.accent);
  } else if (hud.held && !hud.held->dragged) {
    const char* how = hud.pointer ? "click" : "enter";
    paint_message(context.painter,
                  context.cache.ui("prompt", hud.held->targets.empty() ? how : "target"), area,
                  context.theme.colors.edge);
  }
}

}  // namespace

void paint_overlays(const PaintContext& context) {
  paint_banners(context);
  paint_picker_or_result(context);
  paint_messages(context);
}

}  // namespace cardtree::gui
