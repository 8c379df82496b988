#pragma once

#include <memory>
#include <mutex>

#include "app/bindings/c/battle_object.hpp"

namespace cardtree::c_api {

/// What a cardtree_animator stands for. Its mutex is taken before its battle's.
class AnimatorObject {
 public:
  using Handle = cardtree_animator;
  static constexpr char kName[] = "an animator";

  /// `opening` is the whole battle's.
  AnimatorObject(std::shared_ptr<BattleObject> battle, const Opening& opening, std::int32_t viewer);

  /// Queues a tree for each command that the battle has carried out since the last call.
  void catch_up();

  std::mutex mutex;
  const std::shared_ptr<BattleObject> battle;
  const Encounter encounter;
  Follower follower;
  Animator animator;
  StagePlayer stage;
  /// All the time that has elapsed, whether or not a tree was playing.
  Millis idle_time = 0;
};

}  // namespace cardtree::c_api
