#include "view/workbench/track_row.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "view/workbench/editing/animation_edits.hpp"

namespace cardtree::gui::workbench {
namespace {

ImU32 track_color(const view::EffectTrack& track, bool borrowed) {
  const int alpha = borrowed ? 80 : 255;
  if (track.name == "actor") {
    return IM_COL32(112, 84, 160, alpha);
  }
  return track.name == "sound" ? IM_COL32(52, 132, 92, alpha) : IM_COL32(52, 108, 156, alpha);
}

void offer_key(PanelContext& context, const view::EffectTrack& track,
               const view::EffectTrack::Bar& bar, const char* key, Millis time, Millis most,
               TimeDrag& drag) {
  const auto edit_for = [&context, ref = bar.item, key,
                         most](Millis to) -> std::optional<view::Edit> {
    const Content& content = context.editor.workspace().content();
    const std::optional<view::Item> item = view::nearest_item(content, ref);
    if (!item || item->ref != ref) {
      return std::nullopt;
    }
    return view::set_keys(content, *item, Json::object({{key, std::min(to, most)}}));
  };
  drag.offer(context, fmt::format("{}: {}", track.name, key), time, edit_for);
}

void point_at_bar(PanelContext& context, const view::EffectTrack& track,
                  const view::EffectTrack::Bar& bar, float right, TimeDrag& drag) {
  if (ImGui::IsItemClicked()) {
    context.inspect(bar.item);
  }
  if (bar.ms && ImGui::GetMousePos().x > right - em() / 2) {
    offer_key(context, track, bar, "ms", *bar.ms, view::kMaxMs, drag);
  } else if (bar.at) {
    offer_key(context, track, bar, "at", *bar.at, bar.part_ms, drag);
  } else if (!drag.active()) {
    tooltip(
        fmt::format("{} {}{}", track.name, bar.label,
                    bar.borrowed ? "\nBorrowed from std. Add one to the part to replace it." : ""));
  }
}

}  // namespace

void draw_track_row(PanelContext& context, const view::EffectTrack& track, const TimeAxis& axis,
                    float height, TimeDrag& drag) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 far{corner.x + std::max(1.F, ImGui::GetContentRegionAvail().x), corner.y + height};
  ImGui::PushID(&track);
  ImGui::InvisibleButton("track", {far.x - corner.x, height});
  ImGui::PopID();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, far, IM_COL32(108, 98, 168, 34));
  const float text_y = corner.y + (height - em()) / 2;
  list.AddText({axis.left - em() - ImGui::CalcTextSize(track.name.c_str()).x, text_y}, kDim,
               track.name.c_str());

  list.PushClipRect({axis.left - em() / 3, corner.y}, far, true);
  const view::EffectTrack::Bar* pointed = nullptr;
  float pointed_right = 0;
  float drawn_to = corner.x;
  for (const view::EffectTrack::Bar& bar : track.bars) {
    // Something that takes no time, such as a sound, is as wide as its name.
    const float left = axis.x_of(bar.start);
    const float named = left + em() + ImGui::CalcTextSize(bar.label.c_str()).x;
    const float right = bar.end > bar.start ? std::max(axis.x_of(bar.end) - 1, left + 3) : named;
    if (right < axis.left || left > far.x || std::abs(right - drawn_to) < 1) {
      continue;
    }
    drawn_to = right;
    const ImVec4 box{left, corner.y + 3, right, far.y - 3};
    list.AddRectFilled({box.x, box.y}, {box.z, box.w}, track_color(track, bar.borrowed), 3);
    list.AddRectFilled({box.x, box.y}, {box.x + 2, box.w}, bar.borrowed ? kDim : kText);
    if (!bar.borrowed && bar.item == context.item) {
      list.AddRect({box.x, box.y - 1}, {box.z, box.w + 1}, kGold, 3);
    }
    list.AddText(nullptr, 0, {left + em() / 2, text_y}, bar.borrowed ? kDim : kText,
                 bar.label.c_str(), nullptr, 0, &box);
    if (!bar.borrowed) {
      context.mark_point("track " + track.name, {left + 4, corner.y + height / 2});
    }
    if (const float x = ImGui::GetMousePos().x;
        ImGui::IsItemHovered() && x >= left && x <= right + 2) {
      pointed = &bar;
      pointed_right = right;
    }
  }
  list.PopClipRect();
  if (pointed != nullptr) {
    point_at_bar(context, track, *pointed, pointed_right, drag);
  }
}

}  // namespace cardtree::gui::workbench
