#include "view/ui/battle/battle_log.hpp"

namespace cardtree::gui {

void BattleLog::catch_up(const Animator& animator, const Writer& writer) {
  for (; tree_ < animator.tree_count(); ++tree_, node_ = 0, open_.clear()) {
    const ActionTree& tree = animator.tree(tree_);
    const Timeline& timeline = animator.timeline(tree_);
    for (; node_ < tree.nodes.size(); ++node_) {
      if (animator.start_of(tree_) + timeline.nodes[node_].start > animator.now()) {
        return;
      }
      std::string text = to_string(writer.log_line(tree, node_, animator.after(tree_)));
      if (text.empty()) {
        continue;
      }
      std::erase_if(open_, [&](NodeIndex end) { return end <= node_; });
      const std::string& action = tree.nodes[node_].action->id;
      const bool heading = action == "next_turn" || action == "enemy_phase";
      add({std::move(text), static_cast<int>(open_.size()), heading});
      if (!heading) {
        open_.push_back(tree.nodes[node_].end);
      }
    }
  }
}

void BattleLog::start_over(std::string heading) {
  tree_ = 0;
  node_ = 0;
  open_.clear();
  if (!lines_.empty()) {
    add({.text = std::move(heading), .heading = true});
  }
}

void BattleLog::add(Line line) {
  lines_.push_back(std::move(line));
  if (lines_.size() > kLength) {
    lines_.pop_front();
  }
}

}  // namespace cardtree::gui
