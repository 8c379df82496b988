#pragma once

#include <functional>
#include <memory>

#include "view/canvas/painter.hpp"
#include "view/platform/headless.hpp"
#include "view/platform/renderer.hpp"

namespace cardtree::gui {

/// Draws into memory, with no display. One at a time may exist on a thread.
class OffscreenRenderer {
 public:
  static Result<std::unique_ptr<OffscreenRenderer>> open();

  OffscreenRenderer(std::unique_ptr<HeadlessContext> context, std::unique_ptr<Renderer> renderer,
                    std::unique_ptr<Fonts> fonts)
      : context_(std::move(context)), renderer_(std::move(renderer)), painter_(std::move(fonts)) {}

  [[nodiscard]] Painter& painter() { return painter_; }
  /// What `paint` paints, at this size in pixels.
  view::Pixels render(Vec2 size, const std::function<void(Painter&)>& paint);
  /// The draw calls that the last `render` took.
  [[nodiscard]] int draw_calls() const { return draw_calls_; }

 private:
  std::unique_ptr<HeadlessContext> context_;
  std::unique_ptr<Renderer> renderer_;
  Framebuffer target_;
  Painter painter_;
  int draw_calls_ = 0;
};

}  // namespace cardtree::gui
