#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "view/workbench/editing/battle_history.hpp"
#include "view/workbench/editing/playback.hpp"
#include "view/workbench/editing/workspace.hpp"

namespace cardtree::view {

/// All that the workbench does, without its panels: one battle, the packs that it is played by, and
/// a playhead.
class Editor {
 public:
  /// Starts paused at the end. If the packs' rules have changed since they were loaded, it reloads.
  /// `keep` is given the recording whenever a command or a reload changes it.
  Editor(Recording recording, Workspace workspace, std::function<void(const Recording&)> keep = {});

  [[nodiscard]] const BattleHistory& history() const { return *history_; }
  [[nodiscard]] const Animator& animator() const { return history_->animator(); }
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] const Playhead& playhead() const { return playback_.playhead(); }
  /// Rises whenever there is a new history, and so a new Animator.
  [[nodiscard]] int revision() const { return revision_; }

  /// Plays on, and now and then looks for changed files. True if anything has changed.
  bool update(Millis elapsed);
  void seek(Playhead playhead) { playback_.seek(history_->animator(), playhead); }
  void seek(Millis time) { playback_.seek(history_->animator(), time); }
  void step(StepSize size, int direction) { playback_.step(history_->animator(), size, direction); }
  /// From the start if it is at the end.
  void toggle_play();

  /// Loads the packs, plays the commands again by their rules and returns to the same moment.
  void reload();
  /// Why the last reload failed. Meanwhile the last good content stays.
  [[nodiscard]] const Diagnostics& errors() const { return errors_; }
  /// The reloads that have succeeded.
  [[nodiscard]] int reloads() const { return reloads_; }
  /// The first action that the last reload changed.
  [[nodiscard]] const std::optional<ChangedAction>& changed() const { return changed_; }

  /// Commands set aside by `take_over`, or from one that a reload made illegal.
  [[nodiscard]] const std::vector<Command>& kept() const { return kept_; }
  /// Why the first kept command cannot be played. While it cannot, each reload tries again.
  [[nodiscard]] const Diagnostics& stop() const { return stop_; }
  /// Plays the kept commands for as long as they are legal, after dropping the first `skip`.
  void play_kept(std::size_t skip);

  /// Sets aside the commands after the playhead's.
  void take_over();
  /// Takes over and plays a command. A refusal changes nothing.
  Result<void> give(const Command& command);

  Result<void> retime(const Retiming& retiming);
  Result<void> save_retimings() { return workspace_.save(); }
  void discard_retimings();

 private:
  struct ResumePoint {
    Playhead from;
    Playhead to;
  };

  /// Returns to the same moment. Gives back the earlier history.
  std::unique_ptr<BattleHistory> replace_history(Recording recording);
  void keep_recording() const;
  /// Leaves what cannot be played in `kept_`.
  void play_into(Recording& recording, const std::vector<Command>& commands);

  Workspace workspace_;
  std::function<void(const Recording&)> keep_;
  std::unique_ptr<BattleHistory> history_;
  Playback playback_;
  Diagnostics errors_;
  std::optional<ChangedAction> changed_;
  std::vector<Command> kept_;
  Diagnostics stop_;
  std::optional<ResumePoint> resume_at_;
  Millis since_look_ = 0;
  int revision_ = 0;
  int reloads_ = 0;
};

}  // namespace cardtree::view
