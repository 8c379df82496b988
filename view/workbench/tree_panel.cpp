#include "view/workbench/tree_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/output/text.hpp"

namespace cardtree::gui::workbench {
namespace {

constexpr float kLabelShare = 0.34F;

ImU32 bar_color(const Node& node) {
  const std::string& id = node.action->id;
  if (id == "cast") {
    return IM_COL32(92, 104, 196, 255);
  }
  if (id == "trigger") {
    return IM_COL32(168, 118, 48, 255);
  }
  const bool hurts = id == "attack" || id == "damage" || id == "lose_hp" || id == "die";
  return hurts ? IM_COL32(176, 76, 88, 255) : IM_COL32(56, 128, 132, 255);
}

/// 1, 2 or 5 times a power of ten, and at least this.
Millis round_step(float least) {
  for (Millis power = 1;; power *= 10) {
    for (const Millis step : {power, 2 * power, 5 * power}) {
      if (static_cast<float>(step) >= least) {
        return step;
      }
    }
  }
}

}  // namespace

void TreePanel::draw(PanelContext& context) {
  follow(context);
  const float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
  row_height_ = std::floor(em() * 1.4F);
  axis_.left = ImGui::GetCursorScreenPos().x + width * kLabelShare;
  axis_.width = std::max(1.F, width * (1 - kLabelShare) - em());
  draw_ruler(context);

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kWell);
  ImGui::BeginChild("rows");
  if (const std::optional<std::size_t> row = std::exchange(scroll_to_, std::nullopt)) {
    const float y = static_cast<float>(*row) * row_height_;
    ImGui::SetScrollY(std::clamp(
        ImGui::GetScrollY(),
        std::min(
            y, y + static_cast<float>(2 + tracks_.size()) * row_height_ - ImGui::GetWindowHeight()),
        y));
  }
  draw_rows(context);
  const float top = ImGui::GetWindowPos().y;
  if (const float head = axis_.x_of(context.editor.playhead().ms); head >= axis_.left) {
    ImGui::GetWindowDrawList()->AddLine({head, top}, {head, top + ImGui::GetWindowHeight()}, kGold,
                                        2);
  }
  if (ImGui::IsWindowHovered()) {
    zoom_and_pan();
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  drag_.follow(context, axis_);
}

void TreePanel::draw_rows(PanelContext& context) {
  const std::vector<NodeIndex>& rows = outline_.rows();
  const std::optional<std::size_t> tracked =
      tracked_.second ? outline_.row_of(tracked_.second->node) : std::nullopt;
  const std::size_t first_track = tracked.value_or(0) + 1;
  const std::size_t tracks = tracked ? tracks_.size() : 0;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size() + tracks), row_height_);
  while (clipper.Step()) {
    for (int shown = clipper.DisplayStart; shown < clipper.DisplayEnd; ++shown) {
      const auto row = static_cast<std::size_t>(shown);
      if (row >= first_track && row < first_track + tracks) {
        draw_track_row(context, tracks_[row - first_track], axis_, row_height_, drag_);
      } else {
        draw_row(context, rows[row < first_track ? row : row - tracks]);
      }
    }
  }
}

void TreePanel::follow(const PanelContext& context) {
  const Animator& animator = context.editor.animator();
  const Timeline& timeline = animator.timeline(context.tree());
  const std::tuple wanted{context.editor.revision(), context.tree(), hide_idle_};
  if (outlined_ != wanted) {
    if (std::get<1>(outlined_) != context.tree()) {
      zoomed_ = false;
      scroll_to_ = 0;
    }
    outlined_ = wanted;
    outline_ = {animator.tree(context.tree()), timeline, hide_idle_};
    revealed_.reset();
  }
  if (const std::optional<NodeIndex> node = context.selected_node();
      node && revealed_ != context.selection) {
    revealed_ = context.selection;
    outline_.reveal(*node);
    scroll_to_ = outline_.row_of(*node);
  }
  const bool tracks = show_tracks_ && context.selected_node();
  if (const std::pair tracked{context.editor.revision(), tracks ? context.selection : std::nullopt};
      tracked_ != tracked) {
    tracked_ = tracked;
    tracks_ = tracked.second ? view::effect_tracks(animator, *tracked.second)
                             : std::vector<view::EffectTrack>{};
  }
  if (!zoomed_ && !drag_.active()) {
    axis_.first_ms = 0;
    axis_.span_ms = static_cast<float>(std::max<Millis>(timeline.length(), 200)) * 1.04F;
  }
}

void TreePanel::draw_ruler(PanelContext& context) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::AlignTextToFramePadding();
  text("Actions", kGold);
  ImGui::SameLine(0, em());
  ImGui::Checkbox("Hide idle", &hide_idle_);
  tooltip("Leave out actions that take no time and change nothing");

  ImGui::SameLine();
  ImGui::Checkbox("Tracks", &show_tracks_);
  tooltip("Show the selected action's clips, effects and sounds below it");

  ImGui::SameLine();
  ImGui::SetCursorScreenPos({axis_.left, corner.y});
  const float bottom = corner.y + ImGui::GetFrameHeight();
  ImGui::InvisibleButton("ruler", {axis_.width, bottom - corner.y});
  tooltip("Drag to scrub. Ctrl and the wheel zoom; the right button pans.");
  if (ImGui::IsItemActive()) {
    context.seek({context.tree(), static_cast<Millis>(axis_.time_at(ImGui::GetMousePos().x))});
  }
  if (ImGui::IsItemHovered()) {
    zoom_and_pan();
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Millis step = round_step(axis_.span_ms / axis_.width * 5 * em());
  const Millis first = (static_cast<Millis>(axis_.first_ms) + step - 1) / step * step;
  for (Millis time = first; axis_.x_of(time) < axis_.left + axis_.width; time += step) {
    const float x = axis_.x_of(time);
    list.AddLine({x, bottom - em()}, {x, bottom + 4}, kDim);
    list.AddText({x + 4, bottom - em() - 1}, kDim,
                 (time == 0 ? "0 ms" : std::to_string(time)).c_str());
  }
}

void TreePanel::zoom_and_pan() {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.KeyCtrl && io.MouseWheel != 0) {
    const float anchor = axis_.time_at(std::max(io.MousePos.x, axis_.left));
    const float span = std::clamp(axis_.span_ms * std::pow(0.8F, io.MouseWheel), 20.F, 1e9F);
    axis_.first_ms = anchor - (anchor - axis_.first_ms) * span / axis_.span_ms;
    axis_.span_ms = span;
    zoomed_ = true;
  } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Right)) {
    axis_.first_ms -= io.MouseDelta.x / axis_.width * axis_.span_ms;
    zoomed_ = true;
  }
  axis_.first_ms = std::max(0.F, axis_.first_ms);
}

void TreePanel::draw_row(PanelContext& context, NodeIndex node) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 far{corner.x + ImGui::GetContentRegionAvail().x, corner.y + row_height_};
  const view::ActionRef self{context.tree(), node};
  ImGui::PushID(static_cast<int>(node));
  ImGui::InvisibleButton("row", {std::max(1.F, far.x - corner.x), row_height_});
  ImGui::PopID();
  // The first click of two may move the rows, since the tracks follow the selection.
  if (const std::optional<NodeIndex> selected = context.selected_node();
      selected && ImGui::IsItemClicked() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    context.seek({self.tree, context.editor.animator().timeline(self.tree).nodes[*selected].start});
  } else if (ImGui::IsItemClicked()) {
    context.selection = revealed_ = self;
    context.item = view::played_ref(context.editor.animator().timeline(self.tree), node);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (context.selection == self) {
    list.AddRectFilled(corner, far, IM_COL32(108, 98, 168, 110));
  } else if (ImGui::IsItemHovered()) {
    list.AddRectFilled(corner, far, kFaint);
  }
  if (context.editor.changed() && context.editor.changed()->action == self) {
    list.AddRectFilled(corner, {corner.x + 4, far.y}, kChanged);
    list.AddRect(corner, far, kChanged);
  }
  list.PushClipRect(corner, {axis_.left - em() / 2, far.y}, true);
  draw_label(context, node, corner);
  list.PopClipRect();
  list.PushClipRect({axis_.left - em() / 3, corner.y}, far, true);
  draw_bars(context, node, corner.y);
  list.PopClipRect();
}

void TreePanel::draw_label(PanelContext& context, NodeIndex node, ImVec2 corner) {
  constexpr int kDeepestIndent = 16;
  const Animator& animator = context.editor.animator();
  const ActionTree& tree = animator.tree(context.tree());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float x =
      corner.x +
      em() * (0.9F + 0.8F * static_cast<float>(std::min(outline_.depth(node), kDeepestIndent)));
  const float middle = corner.y + row_height_ / 2;
  if (outline_.has_children(node)) {
    const float r = em() / 4;
    if (outline_.folded(node)) {
      list.AddTriangleFilled({x - r, middle - r}, {x + r, middle}, {x - r, middle + r}, kDim);
    } else {
      list.AddTriangleFilled({x - r, middle - r}, {x + r, middle - r}, {x, middle + r}, kDim);
    }
    if (ImGui::IsItemClicked() && std::abs(ImGui::GetMousePos().x - x) < em() / 2) {
      context.later([this, node] { outline_.toggle(node); });
    }
  }

  const std::string label =
      node == 0 ? context.editor.history().title(context.tree()) : node_label(tree, node);
  const Millis now = context.editor.playhead().ms;
  const Timeline::Node& times = animator.timeline(context.tree()).nodes[node];
  const ImU32 rest = times.start > now ? kDim : kText;
  const ImVec2 pen{x + em() * 0.6F, middle - em() / 2};
  list.AddText(pen, times.start <= now && now < times.end ? kGold : rest, label.c_str());
  context.mark_point(label, {pen.x + em(), middle});

  constexpr std::size_t kMostChanges = 12;
  const std::span<const std::size_t> changes = outline_.changes(node);
  std::string words;
  for (const std::size_t change : changes.first(std::min(changes.size(), kMostChanges))) {
    words += (words.empty() ? "" : ", ") + change_text(tree.changes[change], context.real());
  }
  list.AddText({pen.x + ImGui::CalcTextSize(label.c_str()).x + em() * 0.7F, pen.y}, kDim,
               words.c_str());
  if (ImGui::GetMousePos().x < axis_.left) {
    tooltip(words);
  }
}

void TreePanel::draw_bars(PanelContext& context, NodeIndex node, float top) {
  const Animator& animator = context.editor.animator();
  const Timeline& timeline = animator.timeline(context.tree());
  const ImU32 color = bar_color(animator.tree(context.tree()).nodes[node]);
  const float middle = top + row_height_ / 2;
  const float bottom = top + row_height_;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({axis_.x_of(timeline.nodes[node].start), middle - 1},
                     {axis_.x_of(timeline.nodes[node].end) + 1, middle + 1},
                     IM_COL32(150, 150, 176, 120));

  const std::span<const Timeline::Part> parts = timeline.parts_of(node);
  for (const Timeline::Part& part : parts) {
    const ImVec4 bar{axis_.x_of(part.start), top + 2,
                     std::max(axis_.x_of(part.end) - 1, axis_.x_of(part.start) + 2), bottom - 2};
    list.AddRectFilled({bar.x, bar.y}, {bar.z, bar.w}, color, 3);
    if (context.selected_node() == node && view::part_ref(timeline, node, part) == context.item) {
      list.AddRect({bar.x, bar.y - 1}, {bar.z, bar.w + 1}, kGold, 3);
    }
    context.mark_point(fmt::format("part {}", part.name), {(3 * bar.x + bar.z) / 4, top + 4});
    if (const float x = ImGui::GetMousePos().x;
        ImGui::IsItemClicked() && x >= bar.x - 2 && x <= bar.z) {
      context.inspect(view::part_ref(timeline, node, part));
    }
    list.AddText(nullptr, 0, {bar.x + em() * 0.6F, middle - em() / 2}, kText,
                 std::string{part.name}.c_str(), nullptr, 0, &bar);
  }
  for (std::size_t place = 0; place < parts.size(); ++place) {
    const Timeline::Part& part = parts[place];
    const view::Handle end{{context.tree(), node}, place};
    for (std::size_t cue = 0; cue < part.cues.size(); ++cue) {
      const float x = axis_.x_of(part.cues[cue]);
      list.AddTriangleFilled({x, bottom - 9}, {x + 6, bottom}, {x - 6, bottom}, kGold);
      offer_handle(context, {end.action, place, cue}, {x, bottom - row_height_ / 4}, part);
    }
    offer_handle(context, end, {axis_.x_of(part.end) - 2, top + row_height_ / 3}, part);
  }
  for (const std::size_t change : outline_.changes(node)) {
    list.AddCircleFilled({axis_.x_of(timeline.shown_at[change]), top + 4}, 2.5F, kText);
  }
}

void TreePanel::offer_handle(PanelContext& context, const view::Handle& handle, ImVec2 at,
                             const Timeline::Part& part) {
  const char* key = handle.cue ? "cue" : "ms";
  context.mark_point(fmt::format("{} {}", part.name, key), at);
  const ImVec2 mouse = ImGui::GetMousePos();
  const bool near = !drag_.active() && ImGui::IsItemHovered() &&
                    std::abs(mouse.x - at.x) <= em() / 3 &&
                    (!handle.cue || std::abs(mouse.y - at.y) <= row_height_ / 3);
  if (!near) {
    return;
  }
  const std::optional<Millis> offset = view::handle_offset(context.editor.animator(), handle);
  if (!offset) {
    tooltip("This time is an expression. Click the part to edit it.");
    return;
  }
  ImGui::GetWindowDrawList()->AddLine({at.x, at.y - row_height_}, {at.x, at.y + row_height_}, kText,
                                      2);
  drag_.offer(context, fmt::format("{}: {}", part.name, key), *offset,
              [&editor = context.editor, handle](Millis to) {
                return view::drag_handle(editor.animator(), handle, to);
              });
}

}  // namespace cardtree::gui::workbench
