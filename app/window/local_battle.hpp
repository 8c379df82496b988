#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cardtree/replay.hpp"
#include "core/run/gauntlet.hpp"

namespace cardtree::app {

/// A battle or a run played on this machine, with its place in a gauntlet if it has one.
struct LocalBattle {
  Recording recording;
  std::optional<GauntletRun> run{};
  /// Empty until it has been saved.
  std::filesystem::path save_file{};

  [[nodiscard]] bool is_whole_run() const { return recording.battle().encounter().is_run(); }
  /// Whether another battle follows this one, given its outcome.
  [[nodiscard]] bool has_next_battle(Outcome outcome) const {
    return run && !run->is_last() && outcome == Outcome::win;
  }
  /// Whether the player has made progress and has more to play.
  [[nodiscard]] bool worth_saving() const {
    const bool begun = recording.commands() > 0 || (run && run->stage() > 0);
    const Outcome outcome = recording.battle().outcome();
    return begun && (outcome == Outcome::ongoing || has_next_battle(outcome));
  }
};

/// The start of a battle, a run or a gauntlet. A null `hero` means the entry's own. `overrides`,
/// unless null, are for `Encounter::link` and take the place of `hero`.
Result<LocalBattle> start_local_battle(const Content& content, const Definition& entry,
                                       const Definition* hero, std::uint64_t seed,
                                       const Json& overrides = {});
/// The gauntlet's battle after `won`, with these rewards taken. It takes over the save's file.
Result<LocalBattle> next_battle(const LocalBattle& won,
                                const std::vector<const Definition*>& rewards);
/// The cards that the first hero starts the battle with.
std::vector<Snapshot::Card> starting_deck(const LocalBattle& local);

}  // namespace cardtree::app
