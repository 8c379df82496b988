#pragma once

#include "cardtree/battle.hpp"

namespace cardtree::compiler {

struct LinkRequest {
  /// A battle, a run or a gauntlet. Null if the overrides are the whole set-up.
  const Definition* battle = nullptr;
  Json overrides{};
  /// Effects whose content must be in reach too. The last is compiled for running.
  std::vector<Json> sandbox{};
};

/// Compiles what the battle can reach, and nothing else.
Result<Encounter> link(const Content& content, LinkRequest request);

}  // namespace cardtree::compiler
