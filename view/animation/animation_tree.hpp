#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cardtree/tree.hpp"
#include "view/looks/troupe.hpp"

namespace cardtree::view {

/// One node for each action, with its variant picked, its repeats written out and each child given
/// to a cue. It holds lengths but no times: those come from walking it.
struct AnimationTree {
  struct Cue {
    /// Within its part.
    Millis at = 0;
    /// It releases the siblings from `first` up to `end`, which may be none.
    NodeIndex first = 0;
    NodeIndex end = 0;
  };

  /// One playing of a part.
  struct Step {
    const Part* part = nullptr;
    /// The part's own, or what it was lent.
    const PartLook* look = nullptr;
    Millis ms = 0;
    /// Set on exactly one step of a node.
    std::optional<Millis> show{};
    std::vector<Cue> cues{};
    /// In a part that repeats for children, the child that this round is for.
    NodeIndex child = kNoNode;
  };

  struct Node {
    const Animation* animation = nullptr;
    std::uint32_t first_step = 0;
    std::uint32_t step_count = 0;
  };

  /// At the places of `ActionTree::nodes`.
  std::vector<Node> nodes{};
  /// At the places of `Timeline::parts`.
  std::vector<Step> steps{};
};

/// The same `seed` picks the same variants.
AnimationTree mirror(const ActionTree& tree, const Catalog& catalog, const Troupe& troupe,
                     std::uint64_t seed);

}  // namespace cardtree::view
