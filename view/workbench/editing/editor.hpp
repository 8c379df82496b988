#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "view/workbench/editing/battle_history.hpp"
#include "view/workbench/editing/stand_in.hpp"
#include "view/workbench/editing/transport.hpp"
#include "view/workbench/editing/workspace.hpp"

namespace cardtree::view {

/// All that the workbench does, without its panels: one battle, the packs that it is played by, and
/// a playhead.
class Editor {
 public:
  /// Starts paused at the end. If the packs' rules have changed since they were loaded, it reloads.
  /// `keep` is given the recording whenever a command or a reload changes it.
  Editor(Recording recording, Workspace workspace, std::function<void(const Recording&)> keep = {});

  /// The battle's, or the stand-in's during a preview.
  [[nodiscard]] const BattleHistory& history() const { return shown(); }
  [[nodiscard]] const Animator& animator() const { return shown().animator(); }
  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  [[nodiscard]] Transport& transport() { return transport_; }
  [[nodiscard]] const Playhead& playhead() const { return transport_.playhead(); }
  /// Rises whenever there is a new history, and so a new Animator.
  [[nodiscard]] int revision() const { return revision_; }

  /// Plays on, and now and then looks for changed files. True if anything has changed.
  bool update(Millis elapsed);
  void seek(Playhead playhead) { transport_.seek(shown().animator(), playhead); }
  void seek(Millis time) { transport_.seek(shown().animator(), time); }
  void step(StepSize size, int direction) { transport_.step(shown().animator(), size, direction); }
  /// From the start if it is at the end.
  void toggle_play();

  /// Loads the packs, plays the commands again by their rules and returns to the same moment.
  /// Unsaved edits are carried over to the files that have changed.
  void reload(OnClash on_clash = OnClash::refuse);
  /// Why the last reload failed. Meanwhile the last good content stays.
  [[nodiscard]] const Diagnostics& errors() const { return errors_; }
  /// The reloads that have succeeded.
  [[nodiscard]] int reloads() const { return reloads_; }
  /// The first action that the last reload changed. None during a preview.
  [[nodiscard]] const std::optional<ChangedAction>& changed() const {
    static const std::optional<ChangedAction> none;
    return preview_ ? none : changed_;
  }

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

  /// These show at once, and return to the same moment. One that is refused changes nothing.
  Result<void> edit(const Edit& edit) { return show_edited(workspace_.apply(edit)); }
  Result<void> undo() { return show_edited(workspace_.undo()); }
  Result<void> redo() { return show_edited(workspace_.redo()); }
  Result<void> discard_edits();
  /// Unless `may_override_std`, it refuses while the workspace has `new_std_overrides`.
  Result<void> save(bool may_override_std = false);

  /// Shows a stand-in in place of the battle, and loops it. The battle is left as it is.
  Result<void> preview(const StandIn& stand_in);
  /// Returns to where the playhead was in the battle.
  void end_preview();
  /// Null unless a preview is shown.
  [[nodiscard]] const StandIn* stand_in() const { return preview_ ? &preview_->stand_in : nullptr; }

 private:
  struct ResumePoint {
    Playhead from;
    Playhead to;
  };

  struct Preview {
    StandIn stand_in;
    std::unique_ptr<BattleHistory> history;
    Playhead in_battle;
  };

  [[nodiscard]] BattleHistory& shown() const { return preview_ ? *preview_->history : *history_; }
  Result<void> show_edited(Result<void> edited);
  /// Returns to the same moment. Gives back the earlier history.
  std::unique_ptr<BattleHistory> replace_history(Recording recording);
  void keep_recording() const;
  /// Leaves what cannot be played in `kept_`.
  void play_into(Recording& recording, const std::vector<Command>& commands);

  Workspace workspace_;
  std::function<void(const Recording&)> keep_;
  std::unique_ptr<BattleHistory> history_;
  std::optional<Preview> preview_;
  Transport transport_;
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
