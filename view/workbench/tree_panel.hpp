#pragma once

#include <optional>
#include <tuple>

#include "view/workbench/bench.hpp"
#include "view/workbench/editing/handles.hpp"
#include "view/workbench/editing/outline.hpp"

namespace cardtree::gui::bench {

/// The playhead's two trees, which have the same shape and so share their rows: actions on the
/// left, and their animations as bars on a time axis.
class TreePanel {
 public:
  void draw(Bench& bench);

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

  void follow(const Bench& bench);
  void draw_ruler(Bench& bench);
  void zoom_and_pan();
  void draw_row(Bench& bench, NodeIndex node);
  void draw_label(Bench& bench, NodeIndex node, ImVec2 corner);
  void draw_bars(Bench& bench, NodeIndex node, float top);
  void offer_handle(Bench& bench, const view::Handle& handle, ImVec2 at,
                    const Timeline::Part& part);
  void continue_drag(Bench& bench);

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

}  // namespace cardtree::gui::bench
