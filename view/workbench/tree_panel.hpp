#pragma once

#include <optional>
#include <tuple>

#include "view/workbench/editing/handles.hpp"
#include "view/workbench/editing/outline.hpp"
#include "view/workbench/panel_context.hpp"
#include "view/workbench/track_row.hpp"

namespace cardtree::gui::workbench {

/// The playhead's two trees, which have the same shape and so share their rows: actions on the
/// left, and their animations as bars on a time axis. The selected action has its tracks below it.
class TreePanel {
 public:
  void draw(PanelContext& context);

 private:
  void follow(const PanelContext& context);
  void draw_ruler(PanelContext& context);
  void zoom_and_pan();
  void draw_rows(PanelContext& context);
  void draw_row(PanelContext& context, NodeIndex node);
  void draw_label(PanelContext& context, NodeIndex node, ImVec2 corner);
  void draw_bars(PanelContext& context, NodeIndex node, float top);
  void offer_handle(PanelContext& context, const view::Handle& handle, ImVec2 at,
                    const Timeline::Part& part);

  view::Outline outline_;
  /// The revision, tree and filter that the outline is for.
  std::tuple<int, std::size_t, bool> outlined_{-1, 0, true};
  std::optional<view::ActionRef> revealed_;
  std::optional<std::size_t> scroll_to_;
  bool hide_idle_ = true;
  bool zoomed_ = false;
  float row_height_ = 0;
  TimeAxis axis_;
  TimeDrag drag_;
  bool show_tracks_ = true;
  /// The revision and action that `tracks_` are for.
  std::pair<int, std::optional<view::ActionRef>> tracked_{-1, {}};
  std::vector<view::EffectTrack> tracks_;
};

}  // namespace cardtree::gui::workbench
