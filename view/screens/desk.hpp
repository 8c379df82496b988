#pragma once

#include <functional>

#include "view/audio/speaker.hpp"
#include "view/gl/painter.hpp"
#include "view/gl/renderer.hpp"
#include "view/screens/panel_kit.hpp"
#include "view/screens/settings.hpp"

namespace cardtree::gui {

/// What every screen of one window shares.
class Desk {
 public:
  Painter& painter;
  Renderer& renderer;
  PanelKit& panels;
  Speaker& speaker;
  /// The window saves them when they change.
  Settings& settings;

  /// Lets `paint` paint a whole stage into `target`, at this size in pixels. Call it in
  /// `Screen::draw` before painting anything on the window itself.
  void paint_into(Framebuffer& target, Vec2 pixels, const std::function<void()>& paint) const {
    const Vec2 window = painter.canvas().pixels();
    painter.canvas().begin(pixels);
    paint();
    target.draw(renderer, painter.canvas());
    painter.canvas().begin(window);
  }
};

}  // namespace cardtree::gui
