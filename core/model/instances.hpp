#pragma once

#include <optional>
#include <vector>

#include "cardtree/snapshot.hpp"

namespace cardtree {

/// A status of a unit, or one instance of a status that has `instances`.
struct ShownStatus {
  Snapshot::Status status{};
  /// The card that keeps the instance.
  std::optional<CardId> instance{};
};

/// The unit's statuses as players see them: by full id, and instances from the oldest.
std::vector<ShownStatus> shown_statuses(const Snapshot& snapshot, const Snapshot::Unit& unit);

}  // namespace cardtree
