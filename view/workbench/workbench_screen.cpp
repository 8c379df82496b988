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
  ui.imgui.need_glyphs(editor_.workspace().content(), ui.settings.language);
  follow_editor();
}

WorkbenchScreen::~WorkbenchScreen() { ImGui::GetIO().ConfigFlags = outer_flags_; }

void WorkbenchScreen::handle(const Input& input) {
  frames_due_ = kSettlingFrames;
  if (input.kind != Input::Kind::key) {
    return;
  }
  if (toolbar_.asking()) {
    if (input.key == key_escape) {
      toolbar_.cancel();
    }
  } else if (input.key == U'S' && input.control) {
    animate_.inspector().commit(context_);
    toolbar_.save(context_);
  } else if (!ImGui::GetIO().WantTextInput) {
    press(input);
  }
  follow_editor();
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
  if (key.control && (key.key == U'Z' || key.key == U'Y')) {
    (key.key == U'Y' || ImGui::GetIO().KeyShift ? redo_edit : undo_edit)(context_);
  }
  if (key.repeat || key.control) {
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

  } else if (key.key == key_escape) {
    context_.selection.reset();
  } else if (key.key == key_f1) {
    leave();
  }
}

bool WorkbenchScreen::may_close() {
  if (editor_.workspace().unsaved().empty() || std::exchange(warned_unsaved_, true)) {
    return true;
  }
  context_.tell({{"Some edits are not saved. Leave again to drop them."}}, "");
  frames_due_ = kSettlingFrames;
  return false;
}

void WorkbenchScreen::leave() {
  if (!may_close()) {
    return;
  }
  const bool unsaved = !editor_.workspace().unsaved().empty();
  // The handler is copied, since it may destroy this screen.
  context_.ui.screens.defer([this, unsaved, handler = on_leave_] {
    if (unsaved) {
      context_.tell(editor_.discard_edits().errors(), "");
    }
    handler(editor_.workspace().content(), editor_.workspace().looks());
  });
}

Activity WorkbenchScreen::update(Millis elapsed) {
  const bool sounding = editor_.transport().playing;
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
  if (frames_due_ > 0 || editor_.transport().playing) {
    return Activity::moving;
  }
  return ImGui::GetIO().WantTextInput ? Activity::ambient : Activity::still;
}

void WorkbenchScreen::follow_editor() {
  if (std::exchange(reloads_, editor_.reloads()) != editor_.reloads()) {
    context_.ui.imgui.need_glyphs(editor_.workspace().content(), context_.ui.settings.language);
    const bool kept = !editor_.workspace().unsaved().empty();
    context_.tell({}, editor_.changed() ? ""
                                        : fmt::format("Reloaded{}; no action has changed",
                                                      kept ? " with the unsaved edits" : ""));
  }
  if (std::exchange(revision_, editor_.revision()) != editor_.revision()) {
    context_.writer = writer_for(editor_, context_.ui);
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

  if (context_.button("Back to the battle", "Play on from the last command (F1)")) {
    leave();
  }
  toolbar_.draw(context_);
  draw_stage_and_trees();
  ImGui::SameLine();
  ImGui::BeginChild("tabs");
  draw_tabs();
  ImGui::EndChild();
  ImGui::End();
  ImGui::PopStyleVar(4);

  // A key reaches ImGui some frames after it reached `handle`, and may end the typing.
  const bool typing = ImGui::GetIO().WantTextInput;
  frames_due_ =
      std::exchange(typing_, typing) != typing ? kSettlingFrames : std::max(frames_due_ - 1, 0);
  for (const std::function<void()>& change : std::exchange(context_.pending, {})) {
    change();
  }
  animate_.inspector().end_frame(context_);
  follow_editor();
}

void WorkbenchScreen::draw_stage_and_trees() {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float width = std::floor(std::min(window.x * 0.5F, window.y * 0.5F * kStage.w / kStage.h));
  const float height = std::floor(width * kStage.h / kStage.w);
  const float list_width = std::min(14 * em(), window.x * 0.2F);
  // A wide window gives its spare room to the list and the trees, and not to the tabs.
  const float left = std::max(width + list_width + em() / 2, window.x - 32 * em());
  ImGui::BeginChild("left", {left, 0}, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  viewport_.draw(context_, {width, height},
                 animating_ ? Viewport::Marks::none : Viewport::Marks::selection);
  ImGui::SameLine();
  ImGui::BeginChild("list", {0, height});
  if (animating_) {
    parts_.draw(context_);
  } else {
    draw_values(context_);
  }
  ImGui::EndChild();
  draw_scrubber(context_);
  trees_.draw(context_);
  ImGui::EndChild();
}

void WorkbenchScreen::draw_tabs() {
  if (!ImGui::BeginTabBar("tabs")) {
    return;
  }
  const auto tab = [&](const char* name, const std::function<void()>& draw_panel,
                       ImGuiTabItemFlags flags = 0) {
    const bool open = ImGui::BeginTabItem(name, nullptr, flags);
    context_.mark_last_item(name);
    if (open) {
      ImGui::BeginChild(name);
      draw_panel();
      ImGui::EndChild();
      ImGui::EndTabItem();
    }
  };
  tab("Why?", [&] { why_.draw(context_); });
  animating_ = false;
  tab(
      "Animate",
      [&] {
        animating_ = true;
        animate_.draw(context_);
      },
      std::exchange(context_.opens_inspector, false) ? ImGuiTabItemFlags_SetSelected : 0);
  if (editor_.stand_in() == nullptr) {
    tab("Play", [&] { play_.draw(context_); });
    tab("Sandbox", [&] { sandbox_.draw(context_); });
  }
  tab("Actors", [&] { draw_actors(context_, viewport_.stage()); });
  tab("Sheets", [&] { sheets_.draw(context_); });
  ImGui::EndTabBar();
}

Json WorkbenchScreen::describe() const {
  const std::optional<NodeIndex> selected = context_.selected_node();
  const std::optional<view::Item> item = context_.selected_item();
  return Json::object(
      {{"screen", "workbench"},
       {"command", editor_.playhead().tree},
       {"ms", editor_.playhead().ms},
       {"commands", editor_.history().trees() - 1},
       {"kept", editor_.kept().size()},
       {"reloads", editor_.reloads()},
       {"errors", to_string(editor_.errors())},
       {"warnings", to_string(editor_.workspace().warnings())},
       {"broken", !editor_.errors().empty()},
       {"picture", frames_due_ == 0 ? digest_of(viewport_.pixels()) : ""},
       {"changed", editor_.changed() ? editor_.changed()->text : ""},
       {"message", context_.message.message},
       {"unsaved", editor_.workspace().unsaved().size()},
       {"undo", editor_.workspace().drafts().undo_label()},
       {"typing", ImGui::GetIO().WantTextInput},
       {"asking", toolbar_.asking()},
       {"previewing", editor_.stand_in() != nullptr},
       {"item", item ? item->title() : ""},
       {"selected",
        selected ? node_label(editor_.animator().tree(context_.tree()), *selected) : ""},
       {"shown_enemy_hp", hp_of_row(editor_.animator().shown().enemies)},
       {"real_enemy_hp", hp_of_row(context_.real().enemies)},
       {"settled", frames_due_ == 0},
       {"spots", context_.points}});
}

}  // namespace cardtree::gui::workbench
