#pragma once

#include <cstdint>
#include <memory>

#include "view/stage/stage.hpp"
#include "view/ui/battle/battle_painter.hpp"
#include "view/workbench/panel_context.hpp"

namespace cardtree::gui::workbench {

/// The battle's picture at the playhead, with the selected action's units marked and any errors
/// over it.
class Viewport {
 public:
  enum class Marks : std::uint8_t { none, selection };

  /// Call before the first `draw`, and whenever the editor has a new revision.
  void rebuild(const PanelContext& context);
  void draw(PanelContext& context, ImVec2 size, Marks marks);

  [[nodiscard]] view::Stage& stage() { return *stage_; }
  [[nodiscard]] Pixels pixels() const { return framebuffer_.read(); }

 private:
  std::unique_ptr<view::Stage> stage_;
  std::unique_ptr<BattlePainter> painter_;
  Framebuffer framebuffer_;
};

/// Shows a framebuffer as the next item.
void show_framebuffer(const Framebuffer& framebuffer, ImVec2 size);
/// The pixels that an item of this size covers.
Vec2 pixels_of(ImVec2 size);

}  // namespace cardtree::gui::workbench
