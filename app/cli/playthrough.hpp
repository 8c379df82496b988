#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "app/cli/options.hpp"
#include "cardtree/battle.hpp"

namespace cardtree::app {

/// A battle, played as far as its options say.
struct Playthrough {
  /// As it stands at the end.
  Battle battle;
  std::uint64_t seed = 0;
  /// What the first tree starts from.
  Snapshot before{};
  /// One for the battle's start, then one for each command. With `Detail::none`, there are none.
  std::vector<ActionTree> trees{};
  std::vector<Command> commands{};
  /// Before any sandbox command made it grow. Set by `play_through`.
  std::optional<Encounter> first_encounter{};
};

/// Loads the packs, starts the battle, gives the `--do` commands, lets the bot play on and writes
/// the `--record` file. The seed is 0 unless given. An error names the command that caused it.
Result<Playthrough> play_through(const BattleOptions& options, Detail detail = Detail::tree);

/// Plays it again, and gives each tree to `visit` with its place, 0 being the battle's start. So a
/// long battle can be printed with one tree in memory at a time.
Result<void> for_each_tree(const Playthrough& played, Detail detail,
                           const std::function<void(std::size_t, ActionTree)>& visit);

/// Adds the command's number, counted from 1, to the first of the errors.
Diagnostics blame_command(std::size_t number, const Command& command, Diagnostics errors);

/// How the battle stands, with its `seed` and `commands`. The caller adds `trees`.
Json summary_json(const Playthrough& played);

}  // namespace cardtree::app
