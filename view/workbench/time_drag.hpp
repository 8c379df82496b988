#pragma once

#include <functional>
#include <optional>
#include <string>

#include "view/workbench/panel_context.hpp"
#include "view/workbench/time_axis.hpp"

namespace cardtree::gui::workbench {

/// A time that is being dragged along the axis. The whole drag is one step of undo.
class TimeDrag {
 public:
  /// The edit that gives the time this value, if any. It is called between frames.
  using EditFor = std::function<std::optional<view::Edit>(Millis)>;

  [[nodiscard]] bool active() const { return edit_for_ != nullptr; }
  /// Call while the pointer is over something that can be dragged. A press starts the drag.
  void offer(PanelContext& context, std::string label, Millis time, EditFor edit_for);
  /// Call once a frame.
  void follow(PanelContext& context, const TimeAxis& axis);

 private:
  EditFor edit_for_;
  std::string label_;
  Millis from_ = 0;
  Millis reached_ = 0;
  float from_x_ = 0;
  int gesture_ = 0;
};

}  // namespace cardtree::gui::workbench
