#pragma once

#include <vector>

#include "cardtree/content.hpp"

// Where a `look` or an `animation` may be written.
namespace cardtree::view {

/// The definitions of every section that affects a battle.
std::vector<const Definition*> rules_definitions(const Content& content);
/// The heroes and enemies that a battle writes out.
std::vector<const Json*> written_units(const Json& battle);
/// Each of those definitions and units, and each of their moves.
std::vector<const Json*> dressed_bodies(const Content& content);

}  // namespace cardtree::view
