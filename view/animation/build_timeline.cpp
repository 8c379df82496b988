#include "view/animation/walk.hpp"

namespace cardtree::view {
namespace {

void note_marker(const Marker& marker, const AnimationTree& animations, const Walk& walk,
                 Timeline& timeline) {
  switch (marker.kind) {
    case Marker::Kind::node_start: {
      const AnimationTree::Node& node = animations.nodes[marker.node];
      timeline.nodes[marker.node] = {
          .animation = node.animation != nullptr ? node.animation->definition : nullptr,
          .start = marker.at,
          .first_part = node.first_step,
          .part_count = node.step_count};
      break;
    }
    case Marker::Kind::part_start: {
      const AnimationTree::Step& step = animations.steps[marker.index];
      timeline.parts[marker.index] = {.name = step.part->name,
                                      .start = marker.at,
                                      .end = walk.step_ends[marker.index],
                                      .child = step.child,
                                      .source = step.part->source};
      break;
    }
    case Marker::Kind::change:
      timeline.shown_at[marker.index] = marker.at;
      break;
    case Marker::Kind::cue:
      timeline.parts[marker.index].cues.push_back(marker.at);
      break;
    case Marker::Kind::node_end:
      timeline.nodes[marker.node].end = marker.at;
      break;
  }
}

}  // namespace

Timeline build_timeline(const ActionTree& actions, const AnimationTree& animations,
                        const Walk& walk) {
  Timeline timeline;
  timeline.nodes.resize(actions.nodes.size());
  timeline.parts.resize(animations.steps.size());
  timeline.shown_at.resize(actions.changes.size());
  for (const Marker& marker : walk.markers) {
    note_marker(marker, animations, walk, timeline);
  }
  return timeline;
}

}  // namespace cardtree::view
