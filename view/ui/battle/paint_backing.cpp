#include <string>

#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {

void paint_hud_backing(const PaintContext& context) {
  Painter& painter = context.painter;
  const Rect all = context.canvas().bounds().grown(2);
  painter.box({all.x, kHandTop, all.w, all.bottom() - kHandTop},
              {.fill = theme::kInk.faded(0), .to = theme::kInk.faded(0.8F)});
  painter.box({all.x, all.y, all.w, kTopBarHeight - all.y},
              {.fill = theme::kInk.faded(0.92F), .to = theme::kPanel.faded(0.86F)});
  painter.box({all.x, kTopBarHeight, all.w, 1.5F}, {.fill = theme::kBronze});
  painter.box({all.x, kTopBarHeight + 1.5F, all.w, 14},
              {.fill = kBlack.faded(0.3F), .to = kBlack.faded(0)});

  painter.label(context.cache.turn(), {18, kTopBarHeight / 2},
                {.size = 20, .color = theme::kGold, .typeface = Typeface::title, .width = 80});
  const std::string& caption = context.hud.info.caption;
  painter.label(
      context.cache.title() + (caption.empty() ? "" : "  ·  " + caption), {18, kTopBarHeight + 18},
      {.size = 14, .color = theme::kCream, .outline = theme::kInk.faded(0.7F), .width = 420});
}

}  // namespace cardtree::gui
