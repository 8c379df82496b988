#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cardtree/replay.hpp"
#include "core/run/gauntlet.hpp"

namespace cardtree::app {

/// One battle that the player is in, with its place in a gauntlet if it has one.
struct Match {
  Recording recording;
  std::optional<GauntletRun> run{};
  /// Empty until it has been saved.
  std::filesystem::path save_file{};

  /// Whether another battle follows, if this one stands so.
  [[nodiscard]] bool leads_on(Outcome outcome) const {
    return run && !run->is_last() && outcome == Outcome::win;
  }
  /// It has been begun, and is not over.
  [[nodiscard]] bool worth_saving() const {
    const bool begun = recording.commands() > 0 || (run && run->stage() > 0);
    const Outcome outcome = recording.battle().outcome();
    return begun && (outcome == Outcome::ongoing || leads_on(outcome));
  }
};

/// The start of a battle or gauntlet. With no hero, its own.
Result<Match> start_match(const Content& content, const Definition& entry, const Definition* hero,
                          std::uint64_t seed);
/// The battle that a match leads on to, with these rewards taken. It takes over the save's file.
Result<Match> next_match(const Match& won, const std::vector<const Definition*>& rewards);
/// The cards that the first hero starts the match with.
std::vector<Snapshot::Card> starting_deck(const Match& match);

}  // namespace cardtree::app
