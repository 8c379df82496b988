#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/replay.hpp"
#include "core/testing/coverage.hpp"
#include "core/testing/played_tree.hpp"
#include "core/testing/test_result.hpp"

namespace cardtree {

struct SuiteOptions {
  /// Runs only the tests whose group or name contains this.
  std::string only{};
  /// Random battles for each of the pack's battles.
  int battles = 20;
  std::uint64_t first_seed = 0;
  /// The folders that were loaded, the pack's own last, for the commands that reproduce a failure.
  std::vector<std::filesystem::path> folders{};
  LoadOptions load{};
  /// If this is empty, `timing` checks fail and the shown state is not checked.
  TreePlayer play_tree{};
};

struct SuiteReport {
  std::vector<TestResult> test_results{};
  std::vector<Coverage::Item> coverage{};
  int random_battles = 0;
  /// Those of them that were stopped before their end.
  int given_up = 0;
  /// The replay of the first random battle that failed.
  std::optional<Replay> failing_replay{};
};

/// Runs the scenarios and replays in a pack's `tests/`, then its random battles.
SuiteReport run_suite(const Content& content, const Pack& pack, const SuiteOptions& options);

}  // namespace cardtree
