#pragma once

#include "cardtree/battle.hpp"
#include "cardtree/snapshot.hpp"
#include "core/rules/state.hpp"

/// Ways of reading a state that change nothing.
namespace cardtree::rules {

Snapshot snapshot_of(const Program& program, const State& state);
std::optional<RunStatus> run_status_of(const Program& program, const State& state);
/// The heroes as a later battle's `heroes` key.
Json survivors_of(const Program& program, const State& state);
std::vector<std::string> broken_invariants(const Program& program, const State& state);

}  // namespace cardtree::rules
