#pragma once

#include "core/content/schema.hpp"
#include "core/testing/coverage.hpp"
#include "core/testing/played_tree.hpp"

namespace cardtree {

/// The newest format of scenario files that this release reads.
inline constexpr int kScenarioFormat = 1;

/// A file of scenarios, with `format` and `tests`.
const Schema& scenario_file_schema();
Diagnostics check_scenario_file(const Json& file);

/// Runs one entry of a checked file's `tests`, and returns how it failed.
Diagnostics run_scenario(const Json& test, const Content& content, const TreePlayer& play_tree,
                         Coverage& coverage);

/// A set-up for tests that name no battle: a hero with no cards, and an enemy that does nothing.
Json blank_setup();

}  // namespace cardtree
