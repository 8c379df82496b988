#include "app/bindings/c/animator_object.hpp"

#include "app/bindings/c/owned.hpp"

namespace cardtree::c_api {
namespace {

const Opening& seen_opening(const Follower& follower, const Opening& whole) {
  return follower.share() ? follower.share()->opening() : whole;
}

}  // namespace

AnimatorObject::AnimatorObject(std::shared_ptr<BattleObject> battle, const Opening& opening,
                               std::int32_t viewer)
    : battle(std::move(battle)),
      encounter(opening.battle.encounter()),
      follower(opening, viewer),
      animator(this->battle->content()->looks(), encounter, seen_opening(follower, opening).before),
      stage(animator) {
  animator.push(seen_opening(follower, opening).tree);
}

void AnimatorObject::catch_up() {
  std::vector<Command> commands;
  {
    const Locked<BattleObject> locked{battle};
    const std::vector<Replay::Step>& steps = locked->recording().steps();
    for (const Replay::Step& step : std::span{steps}.subspan(follower.commands() + 1)) {
      commands.push_back(step.command.value());
    }
  }
  for (const Command& command : commands) {
    animator.push(follower.repeat(command));
  }
}

}  // namespace cardtree::c_api
