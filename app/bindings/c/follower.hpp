#pragma once

#include <cstdint>
#include <optional>

#include "cardtree/share.hpp"

namespace cardtree::c_api {

/// Goes through a battle's commands after the fact, and gives one viewer's share of each. So only
/// the viewers that a host asks about cost anything.
class Follower {
 public:
  /// `viewer` is as the header has it, and has been checked.
  Follower(const Opening& opening, std::int32_t viewer);

  /// Carries out the next command again, and returns the viewer's tree.
  ActionTree repeat(const Command& command);
  /// The same for a command whose tree and outcome are at hand.
  ActionTree follow(const Command& command, ActionTree tree, const Battle& after);

  /// How many commands it has gone through.
  [[nodiscard]] std::size_t commands() const { return commands_; }
  /// None for the whole battle.
  [[nodiscard]] const std::optional<Share>& share() const { return share_; }

 private:
  Battle whole_;
  std::optional<Share> share_;
  std::size_t commands_ = 0;
};

}  // namespace cardtree::c_api
