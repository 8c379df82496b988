#pragma once

#include <functional>

#include "view/canvas/painter.hpp"
#include "view/platform/audio_device.hpp"
#include "view/platform/renderer.hpp"
#include "view/ui/imgui_layer.hpp"
#include "view/ui/screen_stack.hpp"
#include "view/ui/settings.hpp"

namespace cardtree::gui {

/// What every screen of one window shares.
struct UiContext {
  Painter& painter;
  Renderer& renderer;
  ImGuiLayer& imgui;
  AudioDevice& audio;
  /// The window saves them when they change.
  Settings& settings;
  ScreenStack& screens;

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
