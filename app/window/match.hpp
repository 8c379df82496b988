#pragma once

#include <filesystem>
#include <optional>

#include "cardtree/replay.hpp"
#include "core/gauntlet/gauntlet.hpp"

namespace cardtree::app {

/// One battle that the player is in, with its place in a gauntlet if it has one.
struct Match {
  Recording recording;
  std::optional<GauntletRun> run{};
  /// Empty until it has been saved.
  std::filesystem::path save_file{};

  [[nodiscard]] bool leads_on() const {
    return run && !run->is_last() && recording.battle().outcome() == Outcome::win;
  }
  /// It has been begun, and is not over.
  [[nodiscard]] bool worth_saving() const {
    const bool begun = recording.commands() > 0 || (run && run->stage() > 0);
    return begun && (recording.battle().outcome() == Outcome::ongoing || leads_on());
  }
};

/// The start of a battle or gauntlet. With no hero, its own.
Result<Match> start_match(const Content& content, const Definition& entry, const Definition* hero,
                          std::uint64_t seed);

}  // namespace cardtree::app
