#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/animator.hpp"
#include "cardtree/replay.hpp"

namespace cardtree::view {

/// One action of a whole battle. Tree 0 is the battle's start, and tree n its nth command.
struct ActionRef {
  std::size_t tree = 0;
  NodeIndex node = 0;

  auto operator<=>(const ActionRef&) const = default;
};

/// A recording laid out for scrubbing: all of its trees on one animator, and a checkpoint of the
/// battle after each, so that a seek never replays earlier commands.
class BattleHistory {
 public:
  BattleHistory(Recording recording, const Looks& looks);

  /// Appends a command.
  Result<void> give(const Command& command);

  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] Animator& animator() { return animator_; }
  [[nodiscard]] const Animator& animator() const { return animator_; }
  [[nodiscard]] std::size_t trees() const { return checkpoints_.size(); }
  [[nodiscard]] const Battle& after(std::size_t tree) const { return checkpoints_[tree]; }
  /// For the start, which has no battle before it, the same as `after`.
  [[nodiscard]] const Battle& before(std::size_t tree) const {
    return after(tree > 0 ? tree - 1 : 0);
  }
  /// "start", or the command.
  [[nodiscard]] std::string title(std::size_t tree) const;
  /// The tree resolved again with `Detail::explained`.
  [[nodiscard]] ActionTree explained(std::size_t tree) const;

 private:
  Recording recording_;
  Animator animator_;
  std::vector<Battle> checkpoints_;
};

struct ChangedAction {
  ActionRef action{};
  /// "attack 8 became attack 9"
  std::string text{};
};

/// The first action of `now` that is not as it was, among the commands that both have.
std::optional<ChangedAction> first_changed_action(const BattleHistory& was,
                                                  const BattleHistory& now);

}  // namespace cardtree::view
