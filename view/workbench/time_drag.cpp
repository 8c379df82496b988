#include "view/workbench/time_drag.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace cardtree::gui::workbench {
namespace {

constexpr Millis kSnapMs = 10;

void show_dragged_time(const std::string& label, Millis time) {
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  ImGui::SetTooltip("%s", fmt::format("{} {}", label, time).c_str());
}

}  // namespace

void TimeDrag::offer(PanelContext& context, std::string label, Millis time, EditFor edit_for) {
  if (active()) {
    return;
  }
  show_dragged_time(label, time);
  if (ImGui::IsItemClicked()) {
    edit_for_ = std::move(edit_for);
    label_ = std::move(label);
    from_ = reached_ = time;
    from_x_ = ImGui::GetMousePos().x;
    gesture_ = ++context.gestures;
    context.editor.transport().playing = context.editor.transport().loop.has_value();
  }
}

void TimeDrag::follow(PanelContext& context, const TimeAxis& axis) {
  if (!active()) {
    return;
  }
  // A click that only selects may slip by a pixel or two.
  const float x = ImGui::GetMousePos().x;
  if (ImGui::IsMousePosValid() && (reached_ != from_ || std::abs(x - from_x_) > em() / 5)) {
    const float moved = axis.time_at(x) - axis.time_at(from_x_);
    const Millis snap = ImGui::GetIO().KeyShift ? 1 : kSnapMs;
    const Millis time =
        std::max<Millis>(0, from_ + std::llround(moved / static_cast<float>(snap)) * snap);
    if (std::exchange(reached_, time) != time) {
      context.later([&context, edit_for = edit_for_, gesture = gesture_, time] {
        if (std::optional<view::Edit> edit = edit_for(time)) {
          edit->gesture = gesture;
          context.apply(*edit);
        }
      });
    }
  }
  show_dragged_time(label_, reached_);
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    edit_for_ = nullptr;
  }
}

}  // namespace cardtree::gui::workbench
