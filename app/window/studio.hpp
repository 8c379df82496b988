#pragma once

#include <functional>
#include <memory>

#include "view/canvas/painter.hpp"
#include "view/platform/headless.hpp"
#include "view/platform/renderer.hpp"

namespace cardtree::app {

/// Draws into memory, with no display. One at a time may exist on a thread.
class Studio {
 public:
  static Result<std::unique_ptr<Studio>> open();

  Studio(std::unique_ptr<gui::HeadlessContext> context, std::unique_ptr<gui::Renderer> renderer,
         std::unique_ptr<gui::Fonts> fonts)
      : context_(std::move(context)), renderer_(std::move(renderer)), painter_(std::move(fonts)) {}

  [[nodiscard]] gui::Painter& painter() { return painter_; }
  /// What `paint` paints, at this size in pixels.
  view::Pixels shoot(gui::Vec2 size, const std::function<void(gui::Painter&)>& paint);
  /// Of the last shot.
  [[nodiscard]] int draw_calls() const { return draw_calls_; }

 private:
  std::unique_ptr<gui::HeadlessContext> context_;
  std::unique_ptr<gui::Renderer> renderer_;
  gui::Framebuffer target_;
  gui::Painter painter_;
  int draw_calls_ = 0;
};

}  // namespace cardtree::app
