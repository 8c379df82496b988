#pragma once

#include "cardtree/json.hpp"

namespace cardtree::rules {

/// XXH3 of the value with its keys sorted and its numbers at 64 bits, as 16 hex digits.
/// Replays depend on every bit of it.
std::string hash_of(const Json& json);

}  // namespace cardtree::rules
