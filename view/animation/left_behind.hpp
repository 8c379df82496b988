#pragma once

#include <vector>

#include "cardtree/looks.hpp"
#include "cardtree/replay.hpp"
#include "view/assets/sheet.hpp"
#include "view/assets/soundtrack.hpp"

namespace cardtree::view {

/// What earlier animations have changed for good, for a screen that starts after them: on Continue
/// and after an undo.
struct LeftBehind {
  /// Null if they have not changed it.
  const SpriteFrame* background = nullptr;
  Soundtrack soundtrack{};
};

struct QueuedTree;

/// Appends what is left once this tree has followed the steps in the list.
void add_step(std::vector<LeftBehind>& steps, const QueuedTree& tree);

/// One for each step. Plays the recording again, unless no animation of the game changes anything
/// for good.
std::vector<LeftBehind> left_behind_by(const Recording& recording, const Looks& looks);

}  // namespace cardtree::view
