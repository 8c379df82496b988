#pragma once

#include <optional>

#include "view/workbench/editing/battle_history.hpp"
#include "view/workbench/editing/workspace.hpp"

namespace cardtree::view {

/// Something on the time axis that can be dragged: the end of a part, or one of its cues. It names
/// the same thing after a retiming.
struct Handle {
  ActionRef action{};
  /// A place among the action's parts.
  std::size_t part = 0;
  /// A place among the part's cues; none for its end.
  std::optional<std::size_t> cue{};

  bool operator==(const Handle&) const = default;
};

/// Where it stands, from the start of its part. None if it no longer exists.
std::optional<Millis> handle_offset(const Animator& animator, const Handle& handle);

/// What moves it as near to `offset` as is valid: cues stay in order, and within their part. None
/// if that is where it stands.
std::optional<Retiming> drag_handle(const Animator& animator, const Handle& handle, Millis offset);

}  // namespace cardtree::view
