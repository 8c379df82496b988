#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string>

#include "cardtree/replay.hpp"
#include "core/replay/replay_file.hpp"
#include "core/session/shown_battle.hpp"

namespace cardtree {

struct LocalOptions {
  /// The save. It is written at the start and after each command and undo, with `progress`. Empty
  /// for none.
  std::filesystem::path save_file{};
  /// The same for `--record`: a plain replay.
  std::filesystem::path record_file{};
  /// Whatever else Continue needs, such as the place in a gauntlet.
  Json progress = Json::object();
  /// Lets undo pass a draw or a roll.
  bool free_undo = false;
  /// The seats of the enemies' side are not the screen's, but take `play_for_opponent`.
  bool has_opponent = false;
};

/// A battle played on this machine. A file that cannot be written gives a `Notice` and the battle
/// goes on. The screen gets the first seat's share, until it must act for a seat whose cards or
/// choice that one cannot see; a `Reset` then gives it that seat's.
class LocalSession final : public Session {
 public:
  /// A recording with no commands is shown from its opening; any other from where it stands.
  explicit LocalSession(Recording recording, LocalOptions options = {});

  std::optional<Update> poll() override;
  void request(const Command& command) override;
  [[nodiscard]] const Battle& seen() const override { return shown_.battle(); }
  [[nodiscard]] bool controls(int hero) const override;
  /// False at the start, and after a command that drew or rolled unless undo is free. The
  /// opponent's commands are never undone.
  [[nodiscard]] bool can_undo() const override;
  /// When it cannot, a `Notice` says why.
  void undo() override;

  /// The opponent's seat for which the battle waits, if any.
  [[nodiscard]] std::optional<int> opponent_to_move() const;
  /// The battle with guesses in place of all that the seat cannot see, for its bot to think on.
  [[nodiscard]] Battle battle_for(int seat) const;
  /// Carries out a command that names cards as `battle_for` does, and queues its `Played`.
  Result<void> play_for_opponent(const Command& command);

  [[nodiscard]] const Recording& recording() const { return recording_; }
  /// Switches to another recording and queues a `Reset`. Updates not yet taken are dropped.
  void replace(Recording recording);
  /// Saves at once.
  void set_progress(Json progress);
  void set_free_undo(bool free) { options_.free_undo = free; }

 private:
  /// Gives the recording a command, queues its `Played` and saves. A fault is saved too.
  Result<void> carry_out(const Command& command, bool requested);
  /// Changes the viewer if the screen could not otherwise give the next command.
  void pass_screen_on();
  void save();

  Recording recording_;
  LocalOptions options_;
  /// Each is null if its option is empty.
  std::unique_ptr<ReplayFile> save_file_;
  std::unique_ptr<ReplayFile> record_file_;
  ShownBattle shown_;
  std::deque<Update> updates_;
  /// Remembers a failed write, so that a disk that stays full is reported only once.
  std::string last_failure_;
};

/// Writes a replay under a new name in `folder`, which is made if need be, and returns that name.
Result<std::filesystem::path> write_bug_report(const Recording& recording,
                                               const std::filesystem::path& folder);

}  // namespace cardtree
