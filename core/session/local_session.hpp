#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string>

#include "cardtree/replay.hpp"
#include "core/replay/replay_file.hpp"
#include "core/session/session.hpp"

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
};

/// A battle played on this machine, for every hero. A file that cannot be written gives a `Notice`
/// and the battle goes on.
class LocalSession final : public Session {
 public:
  /// A recording with no commands is shown from its opening; any other from where it stands.
  explicit LocalSession(Recording recording, LocalOptions options = {});

  std::optional<Update> poll() override;
  void request(const Command& command) override;
  [[nodiscard]] const Battle& seen() const override { return seen_; }
  [[nodiscard]] bool controls(int /*hero*/) const override { return true; }
  /// False at the start, and after a command that drew or rolled unless undo is free.
  [[nodiscard]] bool can_undo() const override;
  /// When it cannot, a `Notice` says why.
  void undo() override;

  [[nodiscard]] const Recording& recording() const { return recording_; }
  /// Switches to another recording and queues a `Reset`. Updates not yet taken are dropped.
  void replace(Recording recording);
  /// Saves at once.
  void set_progress(Json progress);
  void set_free_undo(bool free) { options_.free_undo = free; }

 private:
  void refresh();
  void save();

  Recording recording_;
  LocalOptions options_;
  /// Each is null if its option is empty.
  std::unique_ptr<ReplayFile> save_file_;
  std::unique_ptr<ReplayFile> record_file_;
  Battle seen_;
  std::deque<Update> updates_;
  /// Remembers a failed write, so that a disk that stays full is reported only once.
  std::string last_failure_;
};

/// Writes a replay under a new name in `folder`, which is made if need be, and returns that name.
Result<std::filesystem::path> write_bug_report(const Recording& recording,
                                               const std::filesystem::path& folder);

}  // namespace cardtree
