#include <algorithm>
#include <array>
#include <utility>

#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/hud/run_pages.hpp"
#include "view/ui/theme.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

constexpr float kMiddle = kStage.centre().x;

void paint_banners(const PaintContext& context) {
  const Millis now = context.scene.animator.now();
  for (const HudCache::Banner& banner : context.cache.banners()) {
    if (banner.start < now && now < banner.end) {
      const auto edge = static_cast<float>(std::min(now - banner.start, banner.end - now));
      const Canvas::Layer layer{context.canvas(), {}, std::min(1.F, edge / 160)};
      paint_heading(context.painter, banner.text, 100, 32,
                    banner.side == Side::hero ? theme::kGold : theme::kBad);
    }
  }
}

void paint_picker_heading(const PaintContext& context, const Picker& picker) {
  Painter& painter = context.painter;
  if (picker.peeking) {
    return;
  }
  // Units are picked where they stand, so then only the hand is covered.
  Rect shade = context.canvas().bounds().grown(2);
  float top = picker.size() > 7 ? 72 : 140;
  if (!picker.covers_stage()) {
    shade = {shade.x, kHandTop - 4, shade.w, shade.h};
    top = 566;
  }
  painter.box(shade, {.fill = theme::kInk.faded(picker.covers_stage() ? 0.8F : 0.94F)});
  paint_heading(painter, picker.title, top, 30, theme::kGold);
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
                {.size = 16, .color = theme::kMuted, .align = Align::centre, .width = 1000});
}

/// How far the run came, and with what.
void paint_ending(const PaintContext& context, bool won) {
  Painter& painter = context.painter;
  const Writer& writer = context.cache.writer();
  const Snapshot::Unit& hero = *context.shown().unit(context.scene.hero_id());
  const Rect all = context.canvas().bounds().grown(2);
  painter.box({all.x, kTopBarHeight + 2, all.w, all.h}, {.fill = theme::kInk.faded(0.7F)});
  paint_heading(painter, context.cache.ui("result", won ? "win" : "loss"), 170, 64,
                won ? theme::kGold : theme::kBad);
  painter.label(
      writer.ui(won ? "ui.run.won" : "ui.run.lost",
                {{"name", context.cache.title()}, {"act", act_name(context.scene, context.cache)}}),
      {kMiddle, 244}, {.size = 22, .color = theme::kCream, .align = Align::centre, .width = 900});
  const auto level = context.shown().variables.find("difficulty");
  const auto figures = std::to_array<std::pair<std::string_view, std::size_t>>({
      {"floors", context.cache.run()->floors},
      {"difficulty", level == context.shown().variables.end() ? 0 : level->second},
      {"cards", run_deck(context.scene).size()},
      {"relics", hero.zone("relics").size()},
      {"gold", hero.variable("gold")},
  });
  const Rect plate = Rect::around({kMiddle, 410}, {400, 236});
  painter.box(plate, {.fill = theme::kPanel,
                      .to = theme::kInk,
                      .radius = 14,
                      .border = 1.5F,
                      .line = theme::kBronze});
  float y = plate.y + 38;
  for (const auto& [name, figure] : figures) {
    painter.label(context.cache.ui("ending", name), {plate.x + 32, y},
                  {.size = 19, .color = theme::kMuted, .width = 240});
    painter.label(std::to_string(figure), {plate.right() - 32, y},
                  {.size = 21, .color = theme::kCream, .align = Align::right});
    y += 40;
  }
}

void paint_result(const PaintContext& context) {
  const bool won = context.shown().outcome == Outcome::win;
  if (context.cache.run() && context.scene.after.outcome() != Outcome::ongoing) {
    paint_ending(context, won);
    return;
  }
  paint_heading(context.painter, context.cache.ui("result", won ? "win" : "loss"), 150, 64,
                won ? theme::kGold : theme::kBad);
  context.painter.label(
      context.cache.writer().ui(won ? "ui.result.won_in" : "ui.result.lost_in",
                                {{"n", std::to_string(context.shown().turn)}}),
      {kMiddle, 214},
      {.size = 19, .color = theme::kCream, .align = Align::centre, .outline = theme::kInk});
  if (won && !context.hud.info.victory_text.empty()) {
    paint_heading(context.painter, context.hud.info.victory_text, 538, 24, theme::kGold);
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
  if (!hud.notice.empty()) {
    const Canvas::Layer layer{context.canvas(), {}, hud.notice_opacity};
    paint_message(context.painter, hud.notice, hud.picker ? 8 : 60, theme::kGold);
  } else if (hud.paused) {
    paint_message(context.painter, context.cache.ui("prompt", "paused"), 60, theme::kGold);
  } else if (hud.held && !hud.held->dragged) {
    const char* how = hud.pointer ? "click" : "enter";
    paint_message(context.painter,
                  context.cache.ui("prompt", hud.held->targets.empty() ? how : "target"), 60,
                  theme::kEdge);
  }
}

}  // namespace

void paint_overlays(const PaintContext& context) {
  paint_banners(context);
  paint_picker_or_result(context);
  paint_messages(context);
}

}  // namespace cardtree::gui
