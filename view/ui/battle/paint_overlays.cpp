#include <algorithm>

#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/theme.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

constexpr float kMiddle = kStage.centre().x;

/// Large letters between two lines, on a soft dark band.
void paint_heading(Painter& painter, std::string_view text, float y, float size, Rgba color) {
  const TextStyle style{.size = size,
                        .color = color,
                        .align = Align::centre,
                        .typeface = Typeface::title,
                        .outline = theme::kInk,
                        .width = 900};
  const float half = std::min(style.width, label_width(painter.fonts(), text, style)) / 2;
  painter.box(Rect::around({kMiddle, y}, {2 * half + 260, size * 1.5F}),
              {.fill = theme::kInk.faded(0.72F), .radius = size, .blur = size * 1.1F});
  painter.label(text, {kMiddle, y}, style);
  for (const float side : {-1.F, 1.F}) {
    const Vec2 inner{kMiddle + side * (half + 26), y};
    painter.canvas().line(inner, inner + Vec2{side * 84, 0}, 1.5F, color.faded(0.7F));
    const Canvas::Layer turned{painter.canvas(), {inner, kPi / 4}};
    painter.box(Rect::around({}, {8, 8}), {.fill = color});
  }
}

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

void paint_result(const PaintContext& context) {
  const bool won = context.shown().outcome == Outcome::win;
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
  } else if (shows_result(context.scene)) {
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
