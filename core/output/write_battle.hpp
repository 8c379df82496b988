#pragma once

#include <functional>

#include "cardtree/json.hpp"
#include "cardtree/snapshot.hpp"

// The pieces of a battle's JSON that need only a snapshot.
namespace cardtree::output {

/// Its id, or null.
Json id_json(const Definition* definition);
Json variables_json(const Variables& variables);
/// The `heroes` or the `enemies`. An enemy has `energy`, `hand` and `ended` only if it is a seat.
Json side_json(const Snapshot& snapshot, Side side, const std::function<bool(UnitId)>& is_seat);

}  // namespace cardtree::output
