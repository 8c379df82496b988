#pragma once

#include <string_view>

#include "cardtree/json.hpp"

namespace cardtree {

/// The entry of a list or object that one step of a path names, or null.
const Json* step_into(const Json& container, std::string_view step);

/// Sets each dotted path of `patch` in `body`: in sorted order, and then the removals.
void apply_patch(Json& body, const Json& patch, Diagnostics& faults);

}  // namespace cardtree
