#include "view/ui/battle/scene_player.hpp"

#include <algorithm>
#include <cassert>

namespace cardtree::gui {

ScenePlayer::ScenePlayer(const Looks& looks, const Battle& battle, Snapshot start,
                         const view::SpriteFrame* background)
    : animator_(looks, battle.encounter(), std::move(start)),
      stage_(animator_, background),
      battles_{battle} {}

void ScenePlayer::push(ActionTree tree, const Battle& after) {
  animator_.push(std::move(tree));
  battles_.push_back(after);
}

void ScenePlayer::forget_played() {
  for (; first_tree_ < animator_.current_tree(); ++first_tree_) {
    battles_.pop_front();
  }
}

Scene ScenePlayer::scene(int hero) const {
  assert(animator_.current_tree() >= first_tree_ && "seeked back past forget_played");
  const std::size_t before = animator_.current_tree() - first_tree_;
  const std::size_t after = std::min(before + 1, battles_.size() - 1);
  return {animator_, drawn_, battles_[before], battles_[after], hero};
}

}  // namespace cardtree::gui
