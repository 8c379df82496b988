#include "app/bindings/c/follower.hpp"

#include <fmt/core.h>

#include "app/bindings/c/errors.hpp"

namespace cardtree::c_api {

Follower::Follower(const Opening& opening, std::int32_t viewer) : whole_(opening.battle) {
  if (viewer != CARDTREE_WHOLE_BATTLE) {
    share_.emplace(opening, viewer == CARDTREE_SPECTATOR ? Viewer{} : Viewer{viewer});
  }
}

ActionTree Follower::repeat(const Command& command) {
  Battle after = whole_;
  Result<ActionTree> tree = after.apply(command);
  if (!tree) {
    throw Failure{CARDTREE_FAILED,
                  fmt::format("command {} could not be carried out again: this thread has too "
                              "little stack, or a native action does not depend on its call alone",
                              commands_ + 1)};
  }
  return follow(command, *std::move(tree), after);
}

ActionTree Follower::follow(const Command& command, ActionTree tree, const Battle& after) {
  if (share_) {
    tree = share_->follow(command, std::move(tree), after).tree;
  }
  whole_ = after;
  ++commands_;
  return tree;
}

}  // namespace cardtree::c_api
