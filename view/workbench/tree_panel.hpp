#pragma once

#include <optional>
#include <tuple>

#include "view/workbench/editing/handles.hpp"
#include "view/workbench/editing/outline.hpp"
#include "view/workbench/panel_context.hpp"

namespace cardtree::gui::workbench {

/// The playhead's two trees, which have the same shape and so share their rows: actions on the
/// left, and their animations as bars on a time axis.
class TreePanel {
 public:
  void draw(PanelContext& context);

 private:
  /// From times to the screen.
  struct Axis {
    float left = 0;
    float width = 1;
    float first_ms = 0;
    float span_ms = 1;

    [[nodiscard]] float x_of(Millis time) const {
      return left + (static_cast<float>(time) - first_ms) / span_ms * width;
    }
    [[nodiscard]] float time_at(float x) const { return first_ms + (x - left) / width * span_ms; }
  };

  struct Drag {
    view::Handle handle;
    Millis from_offset = 0;
    float from_x = 0;
  };

  void follow(const PanelContext& context);
  void draw_ruler(PanelContext& context);
  void zoom_and_pan();
  void draw_row(PanelContext& context, NodeIndex node);
  void draw_label(PanelContext& context, NodeIndex node, ImVec2 corner);
  void draw_bars(PanelContext& context, NodeIndex node, float top);
  void offer_handle(PanelContext& context, const view::Handle& handle, ImVec2 at,
                    const Timeline::Part& part);
  void continue_drag(PanelContext& context);

  view::Outline outline_;
  /// The revision, tree and filter that the outline is for.
  std::tuple<int, std::size_t, bool> outlined_{-1, 0, true};
  std::optional<view::ActionRef> revealed_;
  std::optional<std::size_t> scroll_to_;
  bool hide_idle_ = true;
  bool zoomed_ = false;
  float row_height_ = 0;
  Axis axis_;
  std::optional<Drag> drag_;
};

}  // namespace cardtree::gui::workbench
