#include "view/workbench/editing/editor.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/replay/definitions.hpp"

namespace cardtree::view {
namespace {

constexpr Millis kLookEveryMs = 200;

std::vector<Command> commands_after(const Recording& recording, std::size_t count) {
  std::vector<Command> commands;
  for (std::size_t step = count + 1; step < recording.steps().size(); ++step) {
    commands.push_back(recording.steps()[step].command.value());
  }
  return commands;
}

}  // namespace

Editor::Editor(Recording recording, Workspace workspace, std::function<void(const Recording&)> keep)
    : workspace_(std::move(workspace)), keep_(std::move(keep)) {
  const Content opened_with = workspace_.content();
  errors_ = workspace_.reload().errors();
  if (const std::optional<Replay::Fault> fault = recording.fault()) {
    play_into(recording, {fault->command});
  }
  history_ = std::make_unique<BattleHistory>(std::move(recording), workspace_.looks());
  seek({history_->trees(), kTreeEnd});
  if (!changed_definitions(opened_with, workspace_.content(), {}).empty()) {
    reload();
  }
}

bool Editor::update(Millis elapsed) {
  const bool was_playing = transport_.playing;
  transport_.advance(shown().animator(), elapsed);
  since_look_ += elapsed;
  if (since_look_ < kLookEveryMs) {
    return was_playing;
  }
  since_look_ = 0;
  const bool edited = workspace_.changed_on_disk();
  if (edited) {
    reload();
  }
  return was_playing || edited;
}

void Editor::toggle_play() {
  transport_.playing = !transport_.playing;
  if (transport_.playing && !transport_.loop && animator().now() >= animator().end()) {
    seek(Playhead{});
  }
}

void Editor::reload(OnClash on_clash) {
  errors_ = workspace_.reload(on_clash).errors();
  if (!errors_.empty()) {
    return;
  }
  const Encounter& old = history_->after(0).encounter();
  const Result<Encounter> encounter = Encounter::link(
      workspace_.content(), old.battle() != nullptr ? old.battle()->full_id : "", old.overrides());
  Result<Recording> recording =
      encounter ? Recording::start(*encounter, history_->recording().seed()) : encounter.errors();
  if (!recording) {
    errors_ = recording.errors();
    return;
  }

  std::vector<Command> commands = commands_after(history_->recording(), 0);
  std::vector<Command> set_aside = std::exchange(kept_, {});
  if (!stop_.empty()) {
    commands.insert(commands.end(), set_aside.begin(), set_aside.end());
    set_aside.clear();
  }
  play_into(*recording, commands);
  kept_.insert(kept_.end(), set_aside.begin(), set_aside.end());

  const std::unique_ptr<BattleHistory> was = replace_history(*std::move(recording));
  changed_ = first_changed_action(*was, *history_);
  ++reloads_;
  keep_recording();
}

void Editor::play_into(Recording& recording, const std::vector<Command>& commands) {
  stop_.clear();
  for (auto next = commands.begin(); next != commands.end(); ++next) {
    Command command = *next;
    if (!recording.battle().allows(command)) {
      command.copy.reset();  // An edit to the deck numbers the copies anew.
    }
    if (const Result<ActionTree> tree = recording.apply(command); !tree) {
      stop_ = tree.errors();
      kept_.assign(next, commands.end());
      return;
    }
  }
}

void Editor::play_kept(std::size_t skip) {
  std::vector<Command> commands = std::exchange(kept_, {});
  commands.erase(commands.begin(),
                 commands.begin() + static_cast<std::ptrdiff_t>(std::min(skip, commands.size())));
  Recording recording = history_->recording();
  play_into(recording, commands);
  replace_history(std::move(recording));
  keep_recording();
}

void Editor::take_over() {
  end_preview();
  const std::size_t last = playhead().tree;
  if (last + 1 == history_->trees()) {
    return;
  }
  Recording recording = history_->recording();
  const std::vector<Command> later = commands_after(recording, last);
  kept_.insert(kept_.begin(), later.begin(), later.end());
  stop_.clear();
  if (changed_ && changed_->action.tree > last) {
    changed_.reset();
  }
  recording.rewind(last);
  replace_history(std::move(recording));
  keep_recording();
}

Result<void> Editor::give(const Command& command) {
  end_preview();
  Battle trial = history_->after(playhead().tree);
  if (const Result<ActionTree> tree = trial.apply(command, Detail::none); !tree) {
    return tree.errors();
  }
  take_over();
  Result<void> given = history_->give(command);
  stop_.clear();
  resume_at_.reset();
  seek({history_->trees() - 1, 0});
  transport_.loop.reset();
  transport_.playing = true;
  keep_recording();
  return given;
}

Result<void> Editor::show_edited(Result<void> edited) {
  if (edited) {
    replace_history(history_->recording());
  }
  return edited;
}

Result<void> Editor::discard_edits() {
  Result<void> discarded = show_edited(workspace_.discard());
  if (!errors_.empty()) {
    reload();  // The edits may have been what stopped it.
  }
  return discarded;
}

Result<void> Editor::save(bool may_override_std) {
  if (workspace_.changed_on_disk()) {
    reload();
  }
  if (const std::vector<std::string> ids = workspace_.new_std_overrides();
      !ids.empty() && !may_override_std) {
    return Diagnostic{fmt::format("saving would override '{}' for the whole game", ids.front())};
  }
  return workspace_.save();
}

Result<void> Editor::preview(const StandIn& stand_in) {
  Result<StagedStandIn> staged = stage_stand_in(workspace_, stand_in);
  if (!staged) {
    return staged.errors();
  }
  const ActionRef action = staged->action;
  preview_ =
      Preview{stand_in, std::move(staged->history), preview_ ? preview_->in_battle : playhead()};
  seek({action.tree, animator().timeline(action.tree).nodes[action.node].start});
  transport_.loop = ActionRef{action.tree, 0};
  transport_.playing = true;
  ++revision_;
  return {};
}

void Editor::end_preview() {
  if (const std::optional<Preview> ended = std::exchange(preview_, std::nullopt)) {
    transport_.loop.reset();
    transport_.playing = false;
    seek(ended->in_battle);
    ++revision_;
  }
}

void Editor::keep_recording() const {
  if (keep_) {
    keep_(history_->recording());
  }
}

std::unique_ptr<BattleHistory> Editor::replace_history(Recording recording) {
  if (preview_) {
    std::unique_ptr<BattleHistory> was = std::exchange(
        history_, std::make_unique<BattleHistory>(std::move(recording), workspace_.looks()));
    if (Result<StagedStandIn> staged = stage_stand_in(workspace_, preview_->stand_in)) {
      preview_->history = std::move(staged->history);
      seek(playhead());
    } else {
      end_preview();  // Its animation or its performer is gone.
    }
    ++revision_;
    return was;
  }
  Playhead target = playhead();
  if (target.ms == animator().timeline(target.tree).length()) {
    target.ms = kTreeEnd;
  }
  // If a reload made a command illegal and so cut the playhead off, go back there once it is legal
  // again.
  if (resume_at_ && playhead() == resume_at_->from) {
    target = resume_at_->to;
  }
  std::unique_ptr<BattleHistory> was = std::exchange(
      history_, std::make_unique<BattleHistory>(std::move(recording), workspace_.looks()));
  seek(target);
  resume_at_ = target.tree >= history_->trees() ? std::optional<ResumePoint>{{playhead(), target}}
                                                : std::nullopt;
  ++revision_;
  return was;
}

}  // namespace cardtree::view
