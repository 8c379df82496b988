#include "app/window/studio.hpp"

namespace cardtree::app {

Result<std::unique_ptr<Studio>> Studio::open() {
  auto context = gui::HeadlessContext::create();
  if (!context) {
    return context.errors();
  }
  auto renderer = gui::Renderer::create();
  auto fonts = gui::Fonts::find();
  if (!renderer || !fonts) {
    return renderer ? fonts.errors() : renderer.errors();
  }
  return std::make_unique<Studio>(*std::move(context), *std::move(renderer), *std::move(fonts));
}

view::Pixels Studio::shoot(gui::Vec2 size, const std::function<void(gui::Painter&)>& paint) {
  painter_.canvas().begin(size);
  paint(painter_);
  draw_calls_ = target_.draw(*renderer_, painter_.canvas());
  return target_.read();
}

}  // namespace cardtree::app
