#include "view/workbench/panel_context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "core/output/explain.hpp"

namespace cardtree::gui::workbench {

void PanelContext::tell(const Diagnostics& errors, std::string success) {
  message = errors.empty()
                ? Diagnostic{.message = std::move(success), .severity = Severity::warning}
                : errors.front();
}

void PanelContext::give(const Command& command) {
  later([this, command] { tell(editor.give(command).errors(), ""); });
}

void PanelContext::seek(view::Playhead playhead) {
  later([this, playhead] {
    editor.transport().playing = false;
    editor.seek(playhead);
  });
}

void PanelContext::inspect(view::ItemRef ref) {
  item = std::move(ref);
  opens_inspector = true;
}

bool PanelContext::find_action_of_item() {
  const std::vector<Timeline::Node>& nodes = editor.animator().timeline(tree()).nodes;
  const auto found = std::ranges::find_if(nodes, [&](const Timeline::Node& node) {
    return node.animation != nullptr && node.animation->full_id == item.animation;
  });
  if (found != nodes.end()) {
    selection = view::ActionRef{tree(), static_cast<NodeIndex>(found - nodes.begin())};
  }
  return found != nodes.end();
}

void PanelContext::edit_any(std::vector<view::Edit> changes) {
  later([this, changes = std::move(changes)] {
    std::optional<Diagnostic> first_refusal;
    for (const view::Edit& change : changes) {
      if (apply(change)) {
        return;
      }
      first_refusal = first_refusal.value_or(message);
    }
    message = first_refusal.value_or(message);
  });
}

bool PanelContext::apply(const view::Edit& change) {
  const Result<void> made = editor.edit(change);
  tell(made.errors(), "");
  if (made) {
    item = change.selects;
  }
  return static_cast<bool>(made);
}

std::optional<NodeIndex> PanelContext::selected_node() const {
  if (selection && selection->tree == tree() &&
      selection->node < editor.animator().tree(tree()).nodes.size()) {
    return selection->node;
  }
  return std::nullopt;
}

void PanelContext::mark_point(std::string name, ImVec2 at) {
  if (points.find(name) == nullptr) {
    const Vec2 on_stage = ui.imgui.stage().to_local({at.x, at.y});
    points.set(std::move(name),
               Json::array({static_cast<int>(on_stage.x), static_cast<int>(on_stage.y)}));
  }
}

void PanelContext::mark_last_item(std::string name) {
  const ImVec2 first = ImGui::GetItemRectMin();
  const ImVec2 last = ImGui::GetItemRectMax();
  mark_point(std::move(name), {(first.x + last.x) / 2, (first.y + last.y) / 2});
}

bool PanelContext::button(const char* label, const char* tip) {
  const bool pressed = ImGui::Button(label);
  mark_last_item(label);
  if (tip != nullptr) {
    tooltip(tip);
  }
  return pressed;
}

void text(std::string_view words, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(std::string{words}.c_str());
  ImGui::PopStyleColor();
}

void wrapped(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos(0);
  text(words, color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
  ImGui::Spacing();
  text(words, kGold);
}

bool pick(PanelContext& context, const std::string& words, std::string spot, ImU32 color) {
  ImGui::PushID(spot.c_str());
  const bool picked = ImGui::Selectable("");
  ImGui::PopID();
  context.mark_last_item(std::move(spot));
  ImGui::SameLine(em() / 2);
  text(words, color);
  return picked;
}

void tooltip(std::string_view words) {
  if (ImGui::IsItemHovered() && !words.empty()) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(40 * em());
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
}

void place_link(const Location& where) {
  if (!where.file) {
    return;
  }
  const std::string label = fmt::format(
      "{}:{}", std::filesystem::path{where.file->name()}.filename().string(), where.line());
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(label.c_str()).x;
  if (spare < 0) {
    ImGui::NewLine();
  } else {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
  }
  text(label, kDim);
  if (ImGui::IsItemClicked()) {
    ImGui::SetClipboardText(file_and_line(where).c_str());
  }
  constexpr std::size_t kLongestQuote = 240;
  const std::string_view written = std::string_view{where.file->text()}.substr(
      where.offset, std::min<std::size_t>(where.length, kLongestQuote));
  tooltip(fmt::format("{}\n\n{}\n\nClick to copy the place.", file_and_line(where), written));
}

void list_faults(const Diagnostics& faults) {
  constexpr std::size_t kMostShown = 20;
  for (const Diagnostic& fault : std::span{faults}.first(std::min(faults.size(), kMostShown))) {
    if (fault.where.file) {
      wrapped(to_string(fault.where), kGold);
    }
    wrapped(fault.message);
    if (!fault.hint.empty()) {
      wrapped(fault.hint, kDim);
    }
  }
}

std::string seconds(Millis time) { return fmt::format("{}.{:03} s", time / 1000, time % 1000); }

}  // namespace cardtree::gui::workbench
