#include "app/testing/tree_player.hpp"

#include "cardtree/animator.hpp"

namespace cardtree::app {

TreePlayer make_tree_player(const Looks& looks) {
  return [looks](const Encounter& encounter, const Snapshot& before, const ActionTree& tree) {
    Animator animator{looks, encounter, before};
    animator.push(tree);
    animator.advance(animator.end());

    PlayedTree played{.shown = animator.shown()};
    const Timeline& timeline = animator.timeline(0);
    for (NodeIndex node = 0; node < timeline.nodes.size(); ++node) {
      PlayedTree::Action& action = played.actions.emplace_back();
      action.whole = {"", timeline.nodes[node].start, timeline.nodes[node].end};
      for (const Timeline::Part& part : timeline.parts_of(node)) {
        action.parts.push_back({std::string{part.name}, part.start, part.end});
      }
    }
    return played;
  };
}

}  // namespace cardtree::app
