#pragma once

#include "cardtree/json.hpp"

namespace cardtree::compiler {

/// The table of verbs and the engine's derived values, as a document of `std`. In this form the
/// checker, the JSON Schema and the text read them like any pack's actions.
const Json& engine_definitions();

}  // namespace cardtree::compiler
