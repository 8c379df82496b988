#pragma once

#include <vector>

#include "cardtree/content.hpp"

// Where a `look` or an `animation` may be written.
namespace cardtree::view {

/// The heroes and enemies that a battle writes out.
std::vector<const Json*> written_units(const Json& battle);
/// Each definition that affects a battle, each of those units, and each of their moves.
std::vector<const Json*> dressed_bodies(const Content& content);

}  // namespace cardtree::view
