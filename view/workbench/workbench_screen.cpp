#include "view/workbench/workbench_screen.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/output/text.hpp"

namespace cardtree::gui::workbench {
namespace {

constexpr int kSettlingFrames = 3;

Writer writer_for(const view::Editor& editor, const UiContext& ui) {
  return {editor.history().recording().battle().encounter().content(), editor.workspace().content(),
          ui.settings.language};
}

std::string digest_of(const Pixels& pixels) {
  const std::string_view bytes{reinterpret_cast<const char*>(pixels.rgba.data()),
                               pixels.rgba.size()};
  return fmt::format("{:x}", std::hash<std::string_view>{}(bytes));
}

/// A hot reload has no terminal to report a missing clip, picture or sound on.
void draw_warnings(PanelContext& context) {
  const Diagnostics& warnings = context.editor.workspace().looks().warnings();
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

Json hp_of_row(const std::vector<Snapshot::Unit>& units) {
  Json list = Json::array();
  for (const Snapshot::Unit& unit : units) {
    list.push(unit.hp);
  }
  return list;
}

}  // namespace

WorkbenchScreen::WorkbenchScreen(UiContext& ui, view::Editor editor,
                                 std::function<void(Content, Looks)> on_leave)
    : editor_(std::move(editor)),
      on_leave_(std::move(on_leave)),
      context_{editor_, ui, writer_for(editor_, ui)},
      outer_flags_(ImGui::GetIO().ConfigFlags) {
  // The arrows and the space bar move the playhead here.
  ImGui::GetIO().ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
  ui.imgui.need_glyphs(editor_.workspace().content());
  follow_editor();
}

WorkbenchScreen::~WorkbenchScreen() { ImGui::GetIO().ConfigFlags = outer_flags_; }

void WorkbenchScreen::handle(const Input& input) {
  frames_due_ = kSettlingFrames;
  if (input.kind == Input::Kind::key && !ImGui::GetIO().WantTextInput) {
    press(input);
    follow_editor();
  }
}

void WorkbenchScreen::press(const Input& key) {
  switch (key.key) {
    case key_left:
    case key_right:
      editor_.step(view::StepSize::frame, key.key == key_right ? 1 : -1);
      return;
    case key_up:
    case key_down:
      editor_.step(view::StepSize::action, key.key == key_down ? 1 : -1);
      return;
    case key_page_up:
    case key_page_down:
      editor_.step(view::StepSize::command, key.key == key_page_down ? 1 : -1);
      return;
    default:
      break;
  }
  if (key.repeat) {
    return;
  }
  if (key.key == U' ') {
    editor_.toggle_play();
  } else if (key.key == U'L') {
    toggle_loop(context_);
  } else if (key.key == U'T') {
    editor_.take_over();
  } else if (key.key == U'R') {
    editor_.reload();
  } else if (key.key == U'S' && key.control) {
    save_retimings();
  } else if (key.key == key_escape) {
    context_.selection.reset();
  } else if (key.key == key_f1) {
    leave();
  }
}

void WorkbenchScreen::save_retimings() {
  const std::vector<std::string> files = editor_.workspace().unsaved();
  context_.tell(editor_.save_retimings().errors(),
                files.empty() ? "Nothing to save" : "Saved " + files.front());
}

void WorkbenchScreen::leave() {
  const bool unsaved = !editor_.workspace().unsaved().empty();
  if (unsaved && !std::exchange(warned_unsaved_, true)) {
    context_.tell({{"A retiming is not saved. Leave again to drop it."}}, "");
    return;
  }
  // The handler is copied, since it may destroy this screen.
  context_.ui.screens.defer([this, unsaved, handler = on_leave_] {
    if (unsaved) {
      editor_.discard_retimings();
    }
    handler(editor_.workspace().content(), editor_.workspace().looks());
  });
}

Activity WorkbenchScreen::update(Millis elapsed) {
  const bool sounding = editor_.playback().playing;
  if (editor_.update(elapsed)) {
    frames_due_ = kSettlingFrames;
  }
  follow_editor();
  for (const view::SoundEvent& sound : viewport_.stage().take_sounds()) {
    if (sounding) {
      context_.ui.audio.play(sound);
    }
  }
  context_.ui.audio.play(viewport_.stage().soundtrack());
  if (frames_due_ > 0 || editor_.playback().playing) {
    return Activity::moving;
  }
  return ImGui::GetIO().WantTextInput ? Activity::ambient : Activity::still;
}

void WorkbenchScreen::follow_editor() {
  if (std::exchange(reloads_, editor_.reloads()) != editor_.reloads()) {
    context_.ui.imgui.need_glyphs(editor_.workspace().content());
    context_.writer = writer_for(editor_, context_.ui);
    context_.tell({}, editor_.changed() ? "" : "Reloaded; no action has changed");
  }
  if (std::exchange(revision_, editor_.revision()) != editor_.revision()) {
    viewport_.rebuild(context_);
    warned_unsaved_ = false;
    frames_due_ = kSettlingFrames;
  }
  if (context_.real().unit(context_.unit) == nullptr) {
    context_.unit = {};
  }
}

void WorkbenchScreen::draw() {
  context_.points = Json::object();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em() * 0.5F, em() * 0.4F});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em() * 0.45F, em() * 0.22F});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em() * 0.5F, em() * 0.28F});
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em() * 0.25F, em() * 0.08F});
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(window);
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("workbench", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoSavedSettings |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);

  draw_toolbar();
  const float width = std::floor(std::min(window.x * 0.5F, window.y * 0.5F * kStage.w / kStage.h));
  const float height = std::floor(width * kStage.h / kStage.w);
  viewport_.draw(context_, {width, height});
  ImGui::SameLine();
  ImGui::BeginChild("values", {std::min(14.5F * em(), window.x * 0.2F), height});
  draw_values(context_);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("tabs", {0, height});
  draw_tabs();
  ImGui::EndChild();
  draw_scrubber(context_);
  trees_.draw(context_);
  ImGui::End();
  ImGui::PopStyleVar(4);

  frames_due_ = std::max(frames_due_ - 1, 0);
  for (const std::function<void()>& change : std::exchange(context_.pending, {})) {
    change();
  }
  follow_editor();
}

void WorkbenchScreen::draw_toolbar() {
  if (context_.button("Back to the battle", "Play on from the last command (F1)")) {
    leave();
  }
  ImGui::SameLine();
  if (context_.button("Reload", "Saving a file does this by itself (R)")) {
    context_.later([this] { editor_.reload(); });
  }
  if (const std::vector<std::string> files = editor_.workspace().unsaved(); !files.empty()) {
    ImGui::SameLine(0, em());
    if (context_.button("Save retiming", ("Ctrl+S: " + files.front()).c_str())) {
      context_.later([this] { save_retimings(); });
    }
    ImGui::SameLine();
    if (context_.button("Discard")) {
      context_.later([this] {
        editor_.discard_retimings();
        context_.tell({}, "");
      });
    }
  }
  draw_status();
}

void WorkbenchScreen::draw_status() {
  draw_warnings(context_);
  if (const std::optional<view::ChangedAction>& changed = editor_.changed()) {
    ImGui::SameLine(0, em());
    if (context_.button("Show", "Go to the first action that the reload changed")) {
      const auto [tree, node] = changed->action;
      context_.selection = changed->action;
      context_.seek({tree, editor_.animator().timeline(tree).nodes[node].start});
    }
    ImGui::SameLine();
    text(fmt::format("First change, in command {}: {}", changed->action.tree, changed->text),
         kChanged);
  }
  ImGui::SameLine(0, em());
  const Diagnostic& message = context_.message;
  text(message.message, message.severity == Severity::error ? kAlarm : kDim);
  tooltip(message.message + (message.hint.empty() ? "" : '\n' + message.hint));
}

void WorkbenchScreen::draw_tabs() {
  if (!ImGui::BeginTabBar("tabs")) {
    return;
  }
  const auto tab = [&](const char* name, const std::function<void()>& draw_panel) {
    const bool open = ImGui::BeginTabItem(name);
    context_.mark_last_item(name);
    if (open) {
      ImGui::BeginChild(name);
      draw_panel();
      ImGui::EndChild();
      ImGui::EndTabItem();
    }
  };
  tab("Why?", [&] { why_.draw(context_); });
  tab("Play", [&] { play_.draw(context_); });
  tab("Sandbox", [&] { sandbox_.draw(context_); });
  tab("Actors", [&] { draw_actors(context_, viewport_.stage()); });
  tab("Sheets", [&] { sheets_.draw(context_); });
  ImGui::EndTabBar();
}

Json WorkbenchScreen::describe() const {
  const std::optional<NodeIndex> selected = context_.selected_node();
  return Json::object(
      {{"screen", "workbench"},
       {"command", editor_.playhead().tree},
       {"ms", editor_.playhead().ms},
       {"commands", editor_.history().trees() - 1},
       {"kept", editor_.kept().size()},
       {"reloads", editor_.reloads()},
       {"errors", to_string(editor_.errors())},
       {"warnings", to_string(editor_.workspace().looks().warnings())},
       {"broken", !editor_.errors().empty()},
       {"picture", frames_due_ == 0 ? digest_of(viewport_.pixels()) : ""},
       {"changed", editor_.changed() ? editor_.changed()->text : ""},
       {"message", context_.message.message},
       {"unsaved", editor_.workspace().unsaved().size()},
       {"selected",
        selected ? node_label(editor_.animator().tree(context_.tree()), *selected) : ""},
       {"shown_enemy_hp", hp_of_row(editor_.animator().shown().enemies)},
       {"real_enemy_hp", hp_of_row(context_.real().enemies)},
       {"settled", frames_due_ == 0},
       {"spots", context_.points}});
}

}  // namespace cardtree::gui::workbench
