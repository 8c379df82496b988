#include <algorithm>

#include "view/stage/popup_words.hpp"
#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {

namespace {

/// The popup that the theme's label gives the size of.
constexpr float kUsualPopup = 30;

void paint_layer(Painter& painter, const view::DrawList& stage, view::Layer layer) {
  for (const view::Sprite& sprite : stage.sprites) {
    if (sprite.layer == layer) {
      painter.sprite(sprite);
    }
  }
}

}  // namespace

void paint_stage(Painter& painter, const view::DrawList& stage, const Transform& actors,
                 const std::function<void()>& on_ground) {
  Canvas& canvas = painter.canvas();
  const Canvas::Layer shaken{canvas, {stage.camera}};
  {
    // In a window of another shape, the background grows to fill the margins.
    const float fill = std::max(canvas.bounds().w / kStage.w, canvas.bounds().h / kStage.h);
    const Canvas::Layer filling{canvas, {kStage.centre() * (1 - fill), 0, fill}};
    paint_layer(painter, stage, view::Layer::background);
  }
  const Canvas::Layer transformed{canvas, actors};
  paint_tiles(painter, stage);
  if (on_ground) {
    on_ground();
  }
  for (const view::Layer layer : {view::Layer::back, view::Layer::units, view::Layer::front}) {
    paint_layer(painter, stage, layer);
  }
}

void paint_top_layer(Painter& painter, const view::DrawList& stage) {
  const Canvas::Layer shaken{painter.canvas(), {stage.camera}};
  paint_layer(painter, stage, view::Layer::top);
}

void paint_floating_texts(const PaintContext& context) {
  for (const view::FloatingText& floating : context.scene.stage.texts) {
    const std::string text = view::popup_words(
        floating, floating.named != nullptr ? context.cache.name(*floating.named) : "");
    const Rgba color = Rgba::of({floating.color.r, floating.color.g, floating.color.b});
    TextStyle style = text_style(context.theme.labels.popup, Align::left, 0, color);
    style.size *= floating.size / kUsualPopup;
    const float icon = floating.icon != nullptr ? floating.size : 0;
    const float half = (icon + label_width(context.painter.fonts(), text, style)) / 2;
    Vec2 at = floating.position + context.scene.stage.camera;
    at.x = std::max(half, std::min(at.x, kStage.w - half));
    const Canvas::Layer layer{context.canvas(), {at}, floating.color.a};
    if (floating.icon != nullptr) {
      context.painter.icon(*floating.icon, {-half, -icon / 2, icon, icon});
    }
    context.painter.label(text, {icon - half, 0}, style);
  }
}

}  // namespace cardtree::gui
