#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree {

/// The newest replay and save format that this release reads.
inline constexpr int kReplayFormat = 1;

/// A battle with the rules that it was played by. It needs no other file and can name none.
struct Replay {
  struct Step {
    /// None for the battle's start.
    std::optional<Command> command{};
    /// `Battle::hash` afterwards. Under rules version 2, a battle whose `history` has passed 4,096
    /// actions has another hash here, which is quicker to take.
    std::string hash{};
    /// What changed, in words. Only the hash decides; these tell where a difference began.
    std::vector<std::string> changes{};
    /// In the file that it was read from.
    Location where{};
  };

  /// A last command that the rules could not resolve.
  struct Fault {
    Command command{};
    std::string message{};
  };

  int rules_version = kRulesVersion;
  /// Ids of the actions that the game must register from C++.
  std::vector<std::string> natives{};
  /// As `Content::excerpt` writes them.
  std::vector<Json> packs{};
  /// As `Encounter::link` takes them.
  std::string battle{};
  Json overrides{};
  std::uint64_t seed = 0;
  /// The battle's start, then one for each command.
  std::vector<Step> steps{};
  std::optional<Fault> fault{};
  /// Whatever else a game keeps in a save; null in a plain replay.
  Json progress{};
  /// Set by reading: the file's checksum does not fit what it holds.
  bool edited = false;
};

Json to_json(const Replay& replay);
Result<Replay> replay_from_json(const Json& json);
Result<Replay> read_replay(const std::filesystem::path& file);
/// Leaves the earlier file or the new one on the disk, whenever the program is stopped.
Result<void> write_replay(const std::filesystem::path& file, const Replay& replay);

/// The rules that a replay carries. `options` supplies the native actions.
Result<Content> stored_content(const Replay& replay, const LoadOptions& options = {});

/// Plays the replay by its own rules. The errors describe the first difference.
Result<void> verify(const Replay& replay, const LoadOptions& options = {});
/// Plays it by today's content instead, and also names the definitions that changed.
Result<void> verify(const Replay& replay, const Content& today, const LoadOptions& options = {});

/// A battle that remembers its commands.
class Recording {
 public:
  static Result<Recording> start(const Encounter& encounter, std::uint64_t seed);
  /// Plays a replay's commands by `content`. Fails if it was edited or a hash differs.
  static Result<Recording> resume(const Replay& replay, const Content& content);

  /// As `Battle::apply`. A command that faults is kept until the next one is carried out.
  Result<ActionTree> apply(const Command& command);
  /// Keeps only the first `commands` commands. The generators go back too.
  void rewind(std::size_t commands);

  [[nodiscard]] const Battle& battle() const { return battle_; }
  /// The battle before any command, and the tree of its start.
  [[nodiscard]] const Opening& opening() const { return opening_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  /// The battle's start, then one for each command.
  [[nodiscard]] const std::vector<Replay::Step>& steps() const { return steps_; }
  [[nodiscard]] std::size_t commands() const { return steps_.size() - 1; }
  [[nodiscard]] const std::optional<Replay::Fault>& fault() const { return fault_; }
  [[nodiscard]] Replay replay() const;

 private:
  friend class ReplayFile;

  /// The battle as it stood after this many commands.
  struct Checkpoint {
    std::size_t commands = 0;
    Battle battle;
  };

  /// Tells a step from any other that has stood at its place.
  struct StepMark {
    std::uint64_t stamp = 0;
  };

  Recording(Opening opening, std::uint64_t seed);
  void add_step(Replay::Step step);
  /// Call it whenever `battle_` has come to stand after this many commands.
  void keep_checkpoint(std::size_t commands);
  /// Whether a replay must carry every definition, and not only those in `reached_`.
  [[nodiscard]] bool needs_all_definitions() const;
  /// The replay as it was before the first command.
  [[nodiscard]] Replay replay_of_start() const;

  Opening opening_;
  Battle battle_;
  std::uint64_t seed_;
  std::vector<Replay::Step> steps_;
  /// One for each step.
  std::vector<StepMark> marks_;
  /// The oldest first.
  std::vector<Checkpoint> checkpoints_;
  std::optional<Replay::Fault> fault_;
  /// Every definition that has been within reach, sorted by address.
  std::vector<const Definition*> reached_;
};

}  // namespace cardtree
