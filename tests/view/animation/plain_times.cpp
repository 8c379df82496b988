#include "tests/view/animation/plain_times.hpp"

#include <algorithm>
#include <utility>

namespace cardtree::test {

PlainTimes::PlainTimes(const Content& content, const ActionTree& tree)
    : nodes(tree.nodes.size()), content_(content), tree_(tree) {
  place(0, 0);
}

const std::vector<Json>& PlainTimes::parts_of(NodeIndex node) const {
  static const std::vector<Json> none;
  const cardtree::Node& action = tree_.nodes[node];
  std::string id;
  for (const Definition* entry : content_.all(Section::action_animations)) {
    id = entry->id == action.action->id ? entry->body.text() : id;
  }
  const Section owner = action.action->id == "cast" ? Section::cards : Section::relics;
  if ((action.action->id == "cast" || action.action->id == "trigger") &&
      action.subject != nullptr && action.subject->section == owner) {
    id = action.subject->body["animation"].text();
  }
  return id.empty() ? none : content_.find(Section::animations, id)->body["parts"].items();
}

Millis PlainTimes::place(NodeIndex node, Millis start) {
  const std::vector<Json>& parts = parts_of(node);
  std::vector<NodeIndex> waiting = tree_.children(node);
  Node times{.start = start, .end = start, .show = start};
  std::size_t cues_left = 0;
  for (const Json& part : parts) {
    cues_left += part["cue"].items().size();
  }
  const bool has_cues = cues_left > 0;
  if (parts.empty()) {
    times.end = release(waiting, {}, start);
  }
  Millis now = start;
  for (const Json& part : parts) {
    times.part_starts.push_back(now);
    if (const auto show = part["show"].integer()) {
      times.show = now + *show;
    }
    Millis children_end = now;
    if (!has_cues && &part == parts.data()) {
      children_end = release(waiting, part["stagger"], now);
    }
    for (const Json& cue : part["cue"].items()) {
      const auto group = --cues_left == 0 ? waiting : take_through_next_timed(waiting);
      children_end = std::max(children_end, release(group, part["stagger"], now + *cue.integer()));
    }
    now += *part["ms"].integer();
    times.end = std::max({times.end, now, children_end});
    if (part["hold"].boolean().value_or(true)) {
      now = std::max(now, children_end);
    }
  }
  nodes[node] = times;
  return times.end;
}

Millis PlainTimes::release(const std::vector<NodeIndex>& children, const Json& stagger,
                           Millis start) {
  Millis end = start;
  for (Millis count = 0; const NodeIndex child : children) {
    end =
        std::max(end, place(child, stagger.is_null() ? end : start + count++ * *stagger.integer()));
  }
  return end;
}

std::vector<NodeIndex> PlainTimes::take_through_next_timed(std::vector<NodeIndex>& waiting) {
  const auto timed =
      std::ranges::find_if(waiting, [&](NodeIndex child) { return place(child, 0) > 0; });
  if (timed == waiting.end()) {
    return {};
  }
  std::vector<NodeIndex> group(waiting.begin(), timed + 1);
  waiting.erase(waiting.begin(), timed + 1);
  return group;
}

}  // namespace cardtree::test
