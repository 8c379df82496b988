#pragma once

#include <memory>
#include <vector>

#include "cardtree/timeline.hpp"
#include "view/animation/animation_tree.hpp"

namespace cardtree::view {

/// Later than any tree can end, and small enough to add to.
inline constexpr Millis kForever = Millis{1} << 60U;

/// One preorder walk of an animation tree, as coroutines on a virtual clock of its own. Both trees
/// must outlive it. It may be destroyed before it has finished.
class Walk {
 public:
  Walk(const ActionTree& actions, const AnimationTree& animations);
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  ~Walk();

  /// Walks on to a time counted from the tree's start, and appends the markers that it passes.
  void advance_to(Millis time, std::vector<Marker>& passed);

 private:
  class Walker;
  std::unique_ptr<Walker> walker_;
};

/// Walks the whole tree at once and records every time. The stage draws from this timeline, while
/// a second walk follows the animator's clock and updates the shown state.
Timeline build_timeline(const ActionTree& actions, const AnimationTree& animations);

}  // namespace cardtree::view
