#pragma once

#include "core/battle/match.hpp"

namespace cardtree::rules {

/// Does any effect as the order's hero, first linking whatever content it names. A fault leaves the
/// match as it was.
Result<void> apply_sandbox(Match& match, const Order& order, const Json& effect, Detail detail,
                           ActionTree& tree);

}  // namespace cardtree::rules
