#pragma once

#include <vector>

#include "cardtree/json.hpp"

namespace cardtree::view {

/// A document with the changes that `ours` and `theirs` each made to `base`. Where both changed the
/// same value, it has ours, and that value's place in `theirs` is added to `clashes`.
Json merge_changes(const Json& base, const Json& ours, const Json& theirs,
                   std::vector<Location>& clashes);

/// Whether each item of two lists is the same thing, though perhaps edited: none came, went or
/// moved.
bool items_line_up(const Json& one, const Json& other);

}  // namespace cardtree::view
