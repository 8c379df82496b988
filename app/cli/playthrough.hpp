#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "app/cli/options.hpp"
#include "cardtree/battle.hpp"

namespace cardtree::app {

/// A battle, played as far as its options say. With a viewer, all but `given` is its share.
struct Playthrough {
  /// As it stands at the end.
  Battle battle;
  std::uint64_t seed = 0;
  /// What the first tree starts from.
  Snapshot before{};
  std::vector<Command> commands{};
  /// Before any sandbox command made it grow. Set by `play_through`.
  std::optional<Encounter> first_encounter{};
  std::optional<Viewer> viewer{};
  /// The commands as the whole battle took them.
  std::vector<Command> given{};

  [[nodiscard]] std::string hash() const { return viewer ? battle.seen_hash() : battle.hash(); }
};

/// Loads the packs, starts the battle, gives the `--do` commands, lets the bot play on and writes
/// the `--record` file. The seed is 0 unless given. An error names the command that caused it.
Result<Playthrough> play_through(const BattleOptions& options);

/// Takes a tree's place, 0 being the battle's start, the tree, and the battle that it leads to.
using TreeVisitor = std::function<void(std::size_t, ActionTree, const Battle&)>;

/// Plays it again, and gives each tree to `visit`. So a long battle can be printed with one tree in
/// memory at a time.
Result<void> for_each_tree(const Playthrough& played, Detail detail, const TreeVisitor& visit);

/// Adds the command's number, counted from 1, to the first of the errors.
Diagnostics blame_command(std::size_t number, const Command& command, Diagnostics errors);

/// How the battle stands, with its `commands` and, unless it has a viewer, its `seed`. The caller
/// adds `trees`.
Json summary_json(const Playthrough& played);

}  // namespace cardtree::app
