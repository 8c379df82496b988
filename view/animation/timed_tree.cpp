#include "view/animation/timed_tree.hpp"

#include "cardtree/output.hpp"

namespace cardtree::view {

Json timed_part(const Timeline::Part& part) {
  return Json::object({{"name", part.name},
                       {"start_ms", part.start},
                       {"end_ms", part.end},
                       {"cues_ms", Json::array({part.cues.begin(), part.cues.end()})}});
}

void add_node_times(Json& json, const Timeline& timeline, NodeIndex node) {
  const Timeline::Node& times = timeline.nodes[node];
  if (times.animation != nullptr) {
    json.set("animation", times.animation->full_id);
  }
  json.set("start_ms", times.start);
  json.set("end_ms", times.end);
}

void add_change_time(Json& json, const Timeline& timeline, std::size_t change) {
  json.set("at_ms", timeline.shown_at[change]);
}

Json timed_tree(const ActionTree& tree, const Timeline& timeline) {
  const auto note_node = [&](NodeIndex node, Json& json) {
    add_node_times(json, timeline, node);
    Json& parts = json.set("parts", Json::array());
    for (const Timeline::Part& part : timeline.parts_of(node)) {
      parts.push(timed_part(part));
    }
  };
  const auto note_change = [&](std::size_t change, Json& json) {
    add_change_time(json, timeline, change);
  };
  return to_json(tree, {.node = note_node, .change = note_change});
}

}  // namespace cardtree::view
