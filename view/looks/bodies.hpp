#pragma once

#include <vector>

#include "cardtree/content.hpp"

// Where a `look` or an `animation` may be written.
namespace cardtree::view {

/// The heroes and enemies that a battle defines inline, as objects in place of ids.
std::vector<const Json*> written_units(const Json& battle);
/// The JSON of every rules definition and inline unit, and of each of their moves.
std::vector<const Json*> bodies_with_looks(const Content& content);

}  // namespace cardtree::view
