#pragma once

#include <span>

#include "cardtree/json.hpp"
#include "cardtree/native.hpp"

namespace cardtree {

/// The signatures of the engine's own actions and values, as a document of `std`.
Json engine_definitions();

/// The signatures of a game's native actions, as a document of the pack `game`.
Json native_definitions(std::span<const NativeAction> natives);

}  // namespace cardtree
