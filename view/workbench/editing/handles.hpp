#pragma once

#include <optional>

#include "view/workbench/editing/battle_history.hpp"
#include "view/workbench/editing/edit.hpp"

namespace cardtree::view {

/// The item that a part of an action's animation was read from.
ItemRef part_ref(const Timeline& timeline, NodeIndex node, const Timeline::Part& part);
/// The variant, or else the animation, whose parts an action plays. Empty if it has no animation.
ItemRef played_ref(const Timeline& timeline, NodeIndex node);

/// Something on the time axis that can be dragged: the end of a part, or one of its cues. It names
/// the same thing after an edit.
struct Handle {
  ActionRef action{};
  /// A place among the action's parts.
  std::size_t part = 0;
  /// A place among the part's cues; none for its end.
  std::optional<std::size_t> cue{};

  bool operator==(const Handle&) const = default;
};

/// Its time from the start of its part, before any pace or hold. None if it no longer exists, or
/// if a drag would overwrite an expression.
std::optional<Millis> handle_offset(const Animator& animator, const Handle& handle);

/// What moves it as near to `offset` as is valid: cues stay in order, and within their part. A cue
/// that comes from a clip stays tied to it, so the whole part stretches. None if nothing changes.
std::optional<Edit> drag_handle(const Animator& animator, const Handle& handle, Millis offset);

}  // namespace cardtree::view
