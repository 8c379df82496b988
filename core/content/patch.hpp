#pragma once

#include "cardtree/json.hpp"

namespace cardtree {

/// Sets each dotted path of `patch` in `body`: in sorted order, and then the removals.
void apply_patch(Json& body, const Json& patch, Diagnostics& faults);

}  // namespace cardtree
