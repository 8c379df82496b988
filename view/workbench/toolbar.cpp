#include "view/workbench/toolbar.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace cardtree::gui::workbench {
namespace {

/// A hot reload has no terminal to report a missing clip, picture or sound on.
void draw_warnings(PanelContext& context) {
  const Diagnostics warnings = context.editor.workspace().warnings();
  if (warnings.empty()) {
    return;
  }
  ImGui::SameLine(0, em());
  text(fmt::format("Warnings: {}", warnings.size()), kGold);
  context.mark_last_item("warnings");
  if (ImGui::IsItemHovered()) {
    ImGui::SetNextWindowSize({40 * em(), 0});
    ImGui::BeginTooltip();
    list_faults(warnings);
    ImGui::EndTooltip();
  }
}

void draw_status(PanelContext& context) {
  draw_warnings(context);
  if (const std::optional<view::ChangedAction>& changed = context.editor.changed()) {
    ImGui::SameLine(0, em());
    if (context.button("Show", "Go to the first action that the reload changed")) {
      const auto [tree, node] = changed->action;
      context.selection = changed->action;
      context.seek({tree, context.editor.animator().timeline(tree).nodes[node].start});
    }
    ImGui::SameLine();
    text(fmt::format("First change, in command {}: {}", changed->action.tree, changed->text),
         kChanged);
  }
  ImGui::SameLine(0, em());
  const Diagnostic& message = context.message;
  const std::string place =
      !message.where.file
          ? ""
          : fmt::format(
                "{}:{}: ", std::filesystem::path{message.where.file->name()}.filename().string(),
                message.where.line());
  text(place + message.message, message.severity == Severity::error ? kAlarm : kDim);
  tooltip(message.message + (message.hint.empty() ? "" : '\n' + message.hint));
}

/// "cards.json, pack.json"
std::string unsaved_names(const view::Workspace& workspace) {
  std::string names;
  for (const std::string& file : workspace.unsaved()) {
    names += (names.empty() ? "" : ", ") + std::filesystem::path{file}.filename().string();
  }
  return names;
}

void write_edits(PanelContext& context, bool may_override_std) {
  const std::string names = unsaved_names(context.editor.workspace());
  context.tell(context.editor.save(may_override_std).errors(),
               names.empty() ? "Nothing to save" : "Saved " + names);
}

}  // namespace

void undo_edit(PanelContext& context) {
  const std::string label = context.editor.workspace().drafts().undo_label();
  context.tell(context.editor.undo().errors(),
               label.empty() ? "Nothing to undo" : "Undone: " + label);
}

void redo_edit(PanelContext& context) {
  const std::string label = context.editor.workspace().drafts().redo_label();
  context.tell(context.editor.redo().errors(),
               label.empty() ? "Nothing to redo" : "Redone: " + label);
}

void Toolbar::save(PanelContext& context) {
  asking_ = !context.editor.workspace().new_std_overrides().empty();
  if (!asking_) {
    write_edits(context, false);
  }
}

void Toolbar::draw(PanelContext& context) {
  const view::Workspace& workspace = context.editor.workspace();
  const auto button = [&](const char* label, const std::string& tip, bool enabled,
                          std::function<void()> change) {
    ImGui::SameLine();
    ImGui::BeginDisabled(!enabled);
    if (context.button(label, tip.c_str())) {
      context.later(std::move(change));
    }
    ImGui::EndDisabled();
  };
  const std::string undone = workspace.drafts().undo_label();
  const std::string redone = workspace.drafts().redo_label();
  const std::string files = unsaved_names(workspace);
  button("Reload", "Saving a file does this by itself (R)", true,
         [&context] { context.editor.reload(); });
  button("Undo", undone + " (Ctrl+Z)", !undone.empty(), [&context] { undo_edit(context); });
  button("Redo", redone + " (Ctrl+Y)", !redone.empty(), [&context] { redo_edit(context); });
  button("Save", files + " (Ctrl+S)", !files.empty(), [this, &context] { save(context); });
  button("Discard", "Drop the unsaved edits. Undo brings them back.", !files.empty(),
         [&context] { context.tell(context.editor.discard_edits().errors(), ""); });
  if (!files.empty()) {
    ImGui::SameLine(0, em());
    text("Unsaved: " + files, kGold);
  }
  draw_status(context);
  draw_question(context);
}

void Toolbar::draw_question(PanelContext& context) {
  constexpr const char* kTitle = "Override for the whole game?";
  if (asking_) {
    ImGui::OpenPopup(kTitle);
  }
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({30 * em(), 0});
  if (!ImGui::BeginPopupModal(kTitle, nullptr,
                              ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
    return;
  }
  const view::Workspace& workspace = context.editor.workspace();
  wrapped(fmt::format(
      "Saving puts an override in the pack '{}'. Everything that plays these will change:",
      workspace.own_pack().id));
  for (const std::string& id : workspace.new_std_overrides()) {
    text(id, kGold);
  }
  wrapped(
      "To change one card or move alone, cancel and press New in the Animate tab. The copy "
      "takes your edits with it.",
      kDim);
  ImGui::Spacing();
  if (context.button("Override and save")) {
    asking_ = false;
    context.later([&context] { write_edits(context, true); });
  }
  ImGui::SameLine();
  if (context.button("Cancel") || !asking_) {
    asking_ = false;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace cardtree::gui::workbench
