#include "app/testing/projector.hpp"

#include "cardtree/animator.hpp"

namespace cardtree::app {

Projector make_projector(const Looks& looks) {
  return [looks](const Encounter& encounter, const Snapshot& before, const ActionTree& tree) {
    Animator animator{looks, encounter, before};
    animator.push(tree);
    animator.advance(animator.end());

    Showing showing{.shown = animator.shown()};
    const Timeline& timeline = animator.timeline(0);
    for (NodeIndex node = 0; node < timeline.nodes.size(); ++node) {
      Showing::Action& action = showing.actions.emplace_back();
      action.whole = {"", timeline.nodes[node].start, timeline.nodes[node].end};
      for (const Timeline::Part& part : timeline.parts_of(node)) {
        action.parts.push_back({std::string{part.name}, part.start, part.end});
      }
    }
    return showing;
  };
}

}  // namespace cardtree::app
