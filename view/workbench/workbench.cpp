#include "view/workbench/workbench.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/output/text.hpp"

namespace cardtree::gui::bench {
namespace {

constexpr int kSettlingFrames = 3;

Writer writer_for(const view::Editor& editor, const Desk& desk) {
  return {editor.take().recording().battle().encounter().content(), editor.workspace().content(),
          desk.settings.language};
}

std::string digest_of(const Pixels& pixels) {
  const std::string_view bytes{reinterpret_cast<const char*>(pixels.rgba.data()),
                               pixels.rgba.size()};
  return fmt::format("{:x}", std::hash<std::string_view>{}(bytes));
}

/// A hot reload has no terminal to report a missing clip, picture or sound on.
void draw_warnings(Bench& bench) {
  const Diagnostics& warnings = bench.editor.workspace().looks().warnings();
  if (warnings.empty()) {
    return;
  }
  ImGui::SameLine(0, em());
  text(fmt::format("Warnings: {}", warnings.size()), kGold);
  bench.spot_last_item("warnings");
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

Workbench::Workbench(view::Editor& editor, Desk& desk)
    : bench_{editor, desk, writer_for(editor, desk)}, outer_flags_(ImGui::GetIO().ConfigFlags) {
  // The arrows and the space bar move the playhead here.
  ImGui::GetIO().ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
  desk.panels.need_glyphs(editor.workspace().content());
  follow_session();
}

Workbench::~Workbench() { ImGui::GetIO().ConfigFlags = outer_flags_; }

void Workbench::handle(const Input& input) {
  frames_due_ = kSettlingFrames;
  if (input.kind == Input::Kind::key && !ImGui::GetIO().WantTextInput) {
    press(input);
    follow_session();
  }
}

void Workbench::press(const Input& key) {
  view::Editor& editor = bench_.editor;
  switch (key.key) {
    case key_left:
    case key_right:
      editor.step(view::Stride::frame, key.key == key_right ? 1 : -1);
      return;
    case key_up:
    case key_down:
      editor.step(view::Stride::action, key.key == key_down ? 1 : -1);
      return;
    case key_page_up:
    case key_page_down:
      editor.step(view::Stride::command, key.key == key_page_down ? 1 : -1);
      return;
    default:
      break;
  }
  if (key.repeat) {
    return;
  }
  if (key.key == U' ') {
    editor.toggle_play();
  } else if (key.key == U'L') {
    toggle_loop(bench_);
  } else if (key.key == U'T') {
    editor.take_over();
  } else if (key.key == U'R') {
    editor.reload();
  } else if (key.key == U'S' && key.control) {
    save_retimings();
  } else if (key.key == key_escape) {
    bench_.selection.reset();
  } else if (key.key == key_f1) {
    leave();
  }
}

void Workbench::save_retimings() {
  const std::vector<std::string> files = bench_.editor.workspace().unsaved();
  bench_.tell(bench_.editor.save_retimings().errors(),
              files.empty() ? "Nothing to save" : "Saved " + files.front());
}

void Workbench::leave() {
  finished_ = bench_.editor.workspace().unsaved().empty() || std::exchange(warned_unsaved_, true);
  if (!finished_) {
    bench_.tell({{"A retiming is not saved. Leave again to drop it."}}, "");
  }
}

Pace Workbench::update(Millis elapsed) {
  view::Editor& editor = bench_.editor;
  const bool sounding = editor.transport().playing;
  if (editor.update(elapsed)) {
    frames_due_ = kSettlingFrames;
  }
  follow_session();
  for (const view::SoundEvent& sound : viewport_.stage().take_sounds()) {
    if (sounding) {
      bench_.desk.speaker.play(sound);
    }
  }
  if (frames_due_ > 0 || editor.transport().playing) {
    return Pace::moving;
  }
  return ImGui::GetIO().WantTextInput ? Pace::ambient : Pace::still;
}

void Workbench::follow_session() {
  const view::Editor& editor = bench_.editor;
  if (std::exchange(reloads_, editor.reloads()) != editor.reloads()) {
    bench_.desk.panels.need_glyphs(editor.workspace().content());
    bench_.writer = writer_for(editor, bench_.desk);
    bench_.tell({}, editor.changed() ? "" : "Reloaded; no action has changed");
  }
  if (std::exchange(revision_, editor.revision()) != editor.revision()) {
    viewport_.rebuild(bench_);
    warned_unsaved_ = false;
    frames_due_ = kSettlingFrames;
  }
  if (bench_.real().unit(bench_.unit) == nullptr) {
    bench_.unit = {};
  }
}

void Workbench::draw() {
  bench_.spots = Json::object();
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
  viewport_.draw(bench_, {width, height});
  ImGui::SameLine();
  ImGui::BeginChild("values", {std::min(14.5F * em(), window.x * 0.2F), height});
  draw_values(bench_);
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("tabs", {0, height});
  draw_tabs();
  ImGui::EndChild();
  draw_scrubber(bench_);
  trees_.draw(bench_);
  ImGui::End();
  ImGui::PopStyleVar(4);

  frames_due_ = std::max(frames_due_ - 1, 0);
  for (const std::function<void()>& change : std::exchange(bench_.pending, {})) {
    change();
  }
  follow_session();
}

void Workbench::draw_toolbar() {
  view::Editor& editor = bench_.editor;
  if (bench_.button("Back to the battle", "Play on from the last command (F1)")) {
    leave();
  }
  ImGui::SameLine();
  if (bench_.button("Reload", "Saving a file does this by itself (R)")) {
    bench_.later([&editor] { editor.reload(); });
  }
  if (const std::vector<std::string> files = editor.workspace().unsaved(); !files.empty()) {
    ImGui::SameLine(0, em());
    if (bench_.button("Save retiming", ("Ctrl+S: " + files.front()).c_str())) {
      bench_.later([this] { save_retimings(); });
    }
    ImGui::SameLine();
    if (bench_.button("Discard")) {
      bench_.later([this] {
        bench_.editor.discard_retimings();
        bench_.tell({}, "");
      });
    }
  }
  draw_status();
}

void Workbench::draw_status() {
  const view::Editor& editor = bench_.editor;
  draw_warnings(bench_);
  if (const std::optional<view::ChangedAction>& changed = editor.changed()) {
    ImGui::SameLine(0, em());
    if (bench_.button("Show", "Go to the first action that the reload changed")) {
      const auto [tree, node] = changed->action;
      bench_.selection = changed->action;
      bench_.seek({tree, editor.animator().timeline(tree).nodes[node].start});
    }
    ImGui::SameLine();
    text(fmt::format("First change, in command {}: {}", changed->action.tree, changed->text),
         kChanged);
  }
  ImGui::SameLine(0, em());
  const Diagnostic& message = bench_.message;
  text(message.message, message.severity == Severity::error ? kAlarm : kDim);
  tooltip(message.message + (message.hint.empty() ? "" : '\n' + message.hint));
}

void Workbench::draw_tabs() {
  if (!ImGui::BeginTabBar("tabs")) {
    return;
  }
  const auto tab = [&](const char* name, const std::function<void()>& draw_panel) {
    const bool open = ImGui::BeginTabItem(name);
    bench_.spot_last_item(name);
    if (open) {
      ImGui::BeginChild(name);
      draw_panel();
      ImGui::EndChild();
      ImGui::EndTabItem();
    }
  };
  tab("Why?", [&] { why_.draw(bench_); });
  tab("Play", [&] { play_.draw(bench_); });
  tab("Sandbox", [&] { sandbox_.draw(bench_); });
  tab("Actors", [&] { draw_actors(bench_, viewport_.stage()); });
  tab("Sheets", [&] { sheets_.draw(bench_); });
  ImGui::EndTabBar();
}

Json Workbench::describe() const {
  const view::Editor& editor = bench_.editor;
  const std::optional<NodeIndex> selected = bench_.selected_node();
  return Json::object(
      {{"screen", "workbench"},
       {"command", editor.playhead().tree},
       {"ms", editor.playhead().ms},
       {"commands", editor.take().trees() - 1},
       {"kept", editor.kept().size()},
       {"reloads", editor.reloads()},
       {"errors", to_string(editor.errors())},
       {"warnings", to_string(editor.workspace().looks().warnings())},
       {"broken", !editor.errors().empty()},
       {"picture", frames_due_ == 0 ? digest_of(viewport_.pixels()) : ""},
       {"changed", editor.changed() ? editor.changed()->text : ""},
       {"message", bench_.message.message},
       {"unsaved", editor.workspace().unsaved().size()},
       {"selected", selected ? node_label(editor.animator().tree(bench_.tree()), *selected) : ""},
       {"shown_enemy_hp", hp_of_row(editor.animator().shown().enemies)},
       {"real_enemy_hp", hp_of_row(bench_.real().enemies)},
       {"settled", frames_due_ == 0},
       {"spots", bench_.spots}});
}

}  // namespace cardtree::gui::bench
