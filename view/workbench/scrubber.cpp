#include <fmt/core.h>

#include <algorithm>

#include "view/workbench/panels.hpp"

namespace cardtree::gui::workbench {
namespace {

/// Draws a transport symbol: one letter a shape, '<' and '>' for triangles and '|' for a bar.
bool symbol_button(PanelContext& context, const char* name, std::string_view shapes,
                   const char* tip) {
  ImGui::PushID(name);
  const bool pressed = ImGui::Button("", {2.1F * em(), 0});
  ImGui::PopID();
  context.mark_last_item(name);
  tooltip(tip);

  const float half = em() * 0.32F;
  const auto width_of = [&](char shape) { return shape == '|' ? half * 0.85F : half * 1.45F; };
  float x = (ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2;
  const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
  for (const char shape : shapes) {
    x -= width_of(shape) / 2;
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const char shape : shapes) {
    const float right = x + width_of(shape);
    if (shape == '|') {
      list.AddRectFilled({x + 1, y - half}, {right - 1, y + half}, kText);
    } else if (shape == '>') {
      list.AddTriangleFilled({x, y - half}, {right, y}, {x, y + half}, kText);
    } else {
      list.AddTriangleFilled({right, y - half}, {right, y + half}, {x, y}, kText);
    }
    x = right;
  }
  ImGui::SameLine(0, em() * 0.2F);
  return pressed;
}

void draw_transport_buttons(PanelContext& context) {
  view::Editor& editor = context.editor;
  const auto step = [&](const char* name, const char* shapes, const char* tip, view::StepSize size,
                        int direction) {
    if (symbol_button(context, name, shapes, tip)) {
      context.later([&editor, size, direction] { editor.step(size, direction); });
    }
  };
  step("previous command", "|<<", "Previous command (Page Up)", view::StepSize::command, -1);
  step("previous action", "<<", "Previous action (Up)", view::StepSize::action, -1);
  step("previous frame", "<|", "Previous frame (Left)", view::StepSize::frame, -1);
  if (symbol_button(context, "play", editor.transport().playing ? "||" : ">",
                    "Play or pause (Space)")) {
    context.later([&editor] { editor.toggle_play(); });
  }
  step("next frame", "|>", "Next frame (Right)", view::StepSize::frame, 1);
  step("next action", ">>", "Next action (Down)", view::StepSize::action, 1);
  step("next command", ">>|", "Next command (Page Down)", view::StepSize::command, 1);

  ImGui::SameLine(0, em() * 0.8F);
  ImGui::SetNextItemWidth(4.6F * em());
  float& speed = editor.transport().speed;
  if (ImGui::BeginCombo("##speed", speed_label(speed).c_str())) {
    for (const float offered : kSpeeds) {
      if (ImGui::Selectable(speed_label(offered).c_str(), offered == speed)) {
        speed = offered;
      }
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  bool looping = editor.transport().loop.has_value();
  if (ImGui::Checkbox("Loop", &looping)) {
    toggle_loop(context);
  }
  tooltip("Repeat the selected action, or else this command (L)");
}

void draw_position(PanelContext& context) {
  const view::Editor& editor = context.editor;
  ImGui::SameLine(0, em());
  ImGui::SetNextItemWidth(5.5F * em());
  int ms = static_cast<int>(editor.playhead().ms);
  if (ImGui::DragInt("##ms", &ms, 1, 0, 0, "%d ms")) {
    context.seek({context.tree(), ms});
  }
  tooltip("From the start of this command. Drag, or double-click to type.");
  ImGui::SameLine();
  text(fmt::format("turn {} · command {} of {}", editor.animator().shown().turn, context.tree(),
                   editor.history().trees() - 1),
       kDim);
  ImGui::SameLine();
  text(editor.history().title(context.tree()));
}

void draw_battle_bar(PanelContext& context) {
  const Animator& animator = context.editor.animator();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(1.F, ImGui::GetContentRegionAvail().x), 1.45F * em()};
  const float per_ms = size.x / static_cast<float>(std::max<Millis>(1, animator.end()));
  const auto x_of = [&](Millis time) { return corner.x + static_cast<float>(time) * per_ms; };

  ImGui::InvisibleButton("battle", size);
  context.mark_point("scrubber start", {corner.x + 1, corner.y + size.y / 2});
  context.mark_point("scrubber end", {corner.x + size.x - 1, corner.y + size.y / 2});
  const auto pointed = static_cast<Millis>((ImGui::GetMousePos().x - corner.x) / per_ms);
  if (ImGui::IsItemActive()) {
    context.later([&editor = context.editor, pointed] {
      editor.transport().playing = false;
      editor.seek(pointed);
    });
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float bottom = corner.y + size.y;
  list.AddRectFilled(corner, {corner.x + size.x, bottom}, kWell, 3);
  for (std::size_t tree = 0; tree < animator.tree_count(); ++tree) {
    const Millis start = animator.start_of(tree);
    const Millis end = start + animator.timeline(tree).length();
    const ImVec4 cell{x_of(start), corner.y + 2, std::max(x_of(end) - 1, x_of(start) + 1),
                      bottom - 2};
    const bool odd_turn = animator.after(tree > 0 ? tree - 1 : 0).turn % 2 != 0;
    const ImU32 fill = odd_turn ? IM_COL32(58, 60, 104, 255) : IM_COL32(44, 68, 92, 255);
    list.AddRectFilled({cell.x, cell.y}, {cell.z, cell.w},
                       tree == context.tree() ? IM_COL32(108, 98, 168, 255) : fill, 2);
    if (cell.z - cell.x > 2 * em()) {
      const std::optional<Command>& command =
          context.editor.history().recording().steps()[tree].command;
      const std::string title = context.editor.history().title(tree);
      const std::string word =
          command && !command->card.empty() ? command->card : title.substr(0, title.find(' '));
      list.AddText(nullptr, 0, {cell.x + 4, corner.y + (size.y - em()) / 2}, kText, word.c_str(),
                   nullptr, 0, &cell);
    }
    if (context.editor.changed() && context.editor.changed()->action.tree == tree) {
      list.AddRectFilled({cell.x, bottom - 4}, {cell.z, bottom}, kChanged);
    }
    if (pointed >= start && pointed < end) {
      tooltip(fmt::format("{}  {}", seconds(pointed), context.editor.history().title(tree)));
    }
  }
  const float head = x_of(animator.now());
  list.AddLine({head, corner.y - 2}, {head, bottom + 2}, kGold, 2);
  list.AddTriangleFilled({head - 5, corner.y - 3}, {head + 6, corner.y - 3}, {head, corner.y + 4},
                         kGold);
}

}  // namespace

void toggle_loop(PanelContext& context) {
  view::Transport& transport = context.editor.transport();
  if (transport.loop) {
    transport.loop.reset();
  } else {
    transport.loop = {context.tree(), context.selected_node().value_or(0)};
    transport.playing = true;
  }
}

void draw_scrubber(PanelContext& context) {
  draw_transport_buttons(context);
  draw_position(context);
  draw_battle_bar(context);
}

}  // namespace cardtree::gui::workbench
