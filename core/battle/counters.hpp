#pragma once

#include <optional>

#include "cardtree/battle.hpp"

namespace cardtree::rules {

/// How far a rule that fires every nth time has come.
struct Counter {
  int count = 0;
  int every = 0;

  bool operator==(const Counter&) const = default;
};

/// That of the first rule with an `every` on a card, relic or potion; none if it has no such rule.
std::optional<Counter> counter_on(const Battle& battle, CardId card);

}  // namespace cardtree::rules
