#include "view/ui/battle/feed.hpp"

#include <algorithm>

namespace cardtree::gui {

Feed::Feed(const Looks& looks, const Battle& battle, Snapshot start)
    : animator_(looks, battle.encounter(), std::move(start)), stage_(animator_), battles_{battle} {}

void Feed::push(ActionTree tree, const Battle& after) {
  animator_.push(std::move(tree));
  battles_.push_back(after);
}

void Feed::forget_played() {
  for (; first_tree_ < animator_.current_tree(); ++first_tree_) {
    battles_.pop_front();
  }
}

Moment Feed::moment(int hero) const {
  const std::size_t before = animator_.current_tree() - first_tree_;
  const std::size_t after = std::min(before + 1, battles_.size() - 1);
  return {animator_, drawn_, battles_[before], battles_[after], hero};
}

}  // namespace cardtree::gui
