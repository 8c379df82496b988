#pragma once

#include "cardtree/json.hpp"
#include "cardtree/result.hpp"

namespace cardtree {

/// A list of `severity`, `file`, `line`, `column`, `message` and `hint`, as every `--json` gives
/// it. For one with no place, `file` is null and the two numbers are 0.
Json diagnostics_json(const Diagnostics& diagnostics);

}  // namespace cardtree
