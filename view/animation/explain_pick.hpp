#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cardtree/animator.hpp"

namespace cardtree::view {

/// One step in the picking of a node's animation, in words.
struct PickReason {
  /// For example, "Variant 2 is passed over: `event.felled` is false."
  std::string text{};
  /// What it speaks of, in the author's files. It may be nowhere.
  Location where{};
};

/// Which animation and variant a node of a pushed tree got and why, and what each of the variant's
/// expressions gave. It picks for the whole tree again, so call it when asked and keep the result.
std::vector<PickReason> explain_pick(const Playback& playback, std::size_t tree, NodeIndex node);

}  // namespace cardtree::view
