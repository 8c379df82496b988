#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/replay.hpp"
#include "core/testing/coverage.hpp"
#include "core/testing/played_tree.hpp"

namespace cardtree {

/// Takes recordings through the text of a replay file and back, as a later run of the program
/// would. Rules that are the same as last time are not compiled again.
class Reloader {
 public:
  explicit Reloader(LoadOptions options = {}) : options_(std::move(options)) {}

  Result<Recording> reload(const Recording& recording);

 private:
  LoadOptions options_;
  std::vector<Json> packs_;
  std::optional<Content> content_;
};

struct BatteryFailure {
  Diagnostics errors{};
  /// Up to the failure; none if the battle did not start.
  std::optional<Replay> replay{};
};

/// Plays one battle by the random policy, and checks the shown numbers before each command and
/// every invariant after it. If it gives up on a battle that will not end, that is no failure, and
/// it says why in `given_up`.
std::optional<BatteryFailure> play_checked(const Encounter& encounter, std::uint64_t seed,
                                           Reloader& reloader, const TreePlayer& play_tree,
                                           Coverage& coverage, std::string* given_up = nullptr);

}  // namespace cardtree
