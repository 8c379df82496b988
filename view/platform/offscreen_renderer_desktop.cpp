#include "view/platform/offscreen_renderer.hpp"

namespace cardtree::gui {

Result<std::unique_ptr<OffscreenRenderer>> OffscreenRenderer::open() {
  auto context = HeadlessContext::create();
  if (!context) {
    return context.errors();
  }
  auto renderer = Renderer::create();
  auto fonts = Fonts::find();
  if (!renderer || !fonts) {
    return renderer ? fonts.errors() : renderer.errors();
  }
  return std::make_unique<OffscreenRenderer>(*std::move(context), *std::move(renderer),
                                             *std::move(fonts));
}

view::Pixels OffscreenRenderer::render(Vec2 size, const std::function<void(Painter&)>& paint) {
  painter_.canvas().begin(size);
  paint(painter_);
  draw_calls_ = target_.draw(*renderer_, painter_.canvas());
  return target_.read();
}

}  // namespace cardtree::gui
