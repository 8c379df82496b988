#pragma once

#include <algorithm>
#include <span>

#include "core/base/generator.hpp"
#include "core/rules/run_code.hpp"

namespace cardtree::rules {

/// An item that was picked from a pool which does not repeat.
struct PoolPick {
  std::uint16_t pool = 0;
  std::uint16_t item = 0;
};

/// A keyword or a joined card that a card keeps from battle to battle.
struct LastingChange {
  enum class Is : std::uint8_t { granted, revoked, joined };

  Card card = kNoCard;
  Is is = Is::granted;
  /// The keyword, or the joined card's definition.
  std::uint16_t index = 0;
};

/// What a run has done so far, for reports. No rule reads it, so it is in no hash or saved state.
struct RunLog {
  /// How often one card, relic or potion was put on offer, and how often it was gained.
  struct Offers {
    Value def = 0;
    int offered = 0;
    int taken = 0;
    /// Whether it was gained between its first offer and its second.
    bool taken_at_first = false;
  };

  /// Those of the battles that the party has left.
  int turns = 0;
  int plays = 0;
  Array<Offers> offers{};

  Offers& offers_of(Value def) {
    const auto found = std::ranges::find(offers, def, &Offers::def);
    return found != offers.end() ? *found : offers.emplace_back(Offers{.def = def});
  }
};

/// What a state holds only in a run. The rest of the run is ordinary units, cards and variables.
struct RunState {
  RunStage stage = RunStage::room;
  /// Counted from 0.
  Value act = 0;
  Value node = kBeforeMap;
  /// The room or page that was visited last, and the battle that is being fought; or 0.
  Value room = 0;
  Value battle = 0;
  /// The battle that will begin when the room's effects are over, or 0.
  Value next_battle = 0;
  /// Set by `end_run`, until the command ends.
  Outcome ending = Outcome::ongoing;
  /// How the battle on show ended, once it has. Only a win gives rewards.
  Outcome result = Outcome::win;
  int battles_begun = 0;
  /// Seeds the other generators at each `go`, so that how one battle went changes no later roll.
  Generator seeds{};
  Map map{};
  /// Oldest first.
  Array<PoolPick> picks{};
  Array<LastingChange> lasting{};
  RunLog log{};

  /// The edges that leave the party's node.
  [[nodiscard]] std::span<const MapEdge> ways() const {
    const auto range = std::ranges::equal_range(map.edges, node, {}, &MapEdge::from);
    return {range.begin(), range.end()};
  }
  void seed(std::uint64_t seed) { seeds = Generator::stream(seed, 3); }
};

}  // namespace cardtree::rules
