#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "cardtree/json.hpp"
#include "core/bots/network.hpp"
#include "core/rules/state.hpp"

namespace cardtree::bots {

/// What training gives. It never changes afterwards, so threads share it.
struct Policy {
  /// Each weight is a whole number of these, so that a file holds it exactly.
  static constexpr float kSteps = 4096;
  static constexpr float kMostSteps = 1 << 20;

  struct Networks {
    /// Scores the options of a decision.
    Network picks{};
    /// Foretells what a situation is worth.
    Network worth{};
  };

  /// The only option of a `worth` network.
  static constexpr std::array<Term, 1> kWorth{{{.key = key_of("worth")}}};

  /// For battles, and for what a run asks between them.
  std::array<Networks, 2> parts{};
  /// The commands that it has been trained on.
  std::int64_t experience = 0;

  static std::size_t part_for(const rules::State& state) { return state.in_battle() ? 0 : 1; }
};

Json to_json(const Policy& policy);
Result<Policy> policy_from_json(const Json& json);
/// Tells one policy from another, as 16 hex digits.
std::string digest_of(const Policy& policy);

}  // namespace cardtree::bots
