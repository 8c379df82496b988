#include "tests/view/animation/plain_times.hpp"

#include <algorithm>
#include <utility>

namespace cardtree::test {
namespace {

bool is_life(const Change& change) {
  return change.kind == Change::Kind::unit_value &&
         (change.field == "hp" || change.field == "dead" || change.field == "gone");
}

/// Whether it is the result, or `earlier` brought its unit or card into being.
bool always_follows(const Change& later, const Change& earlier) {
  using Kind = Change::Kind;
  return later.field == "result" || (earlier.kind == Kind::arrival && later.unit == earlier.unit) ||
         (earlier.kind == Kind::card_move && earlier.from_name.empty() &&
          later.card == earlier.card);
}

bool is_same_value(const Change& later, const Change& earlier) {
  using Kind = Change::Kind;
  if (later.kind != earlier.kind) {
    return false;
  }
  const bool same_field = later.field == earlier.field || (is_life(later) && is_life(earlier));
  return later.kind == Kind::card_move || later.kind == Kind::arrival ||
         (later.unit == earlier.unit && later.card == earlier.card && same_field);
}

}  // namespace

PlainTimes::PlainTimes(const Content& content, const ActionTree& tree)
    : nodes(tree.nodes.size()), content_(content), tree_(tree), shown_at_(tree.changes.size(), -1) {
  for (const Change& change : tree.changes) {
    std::vector<std::size_t> earlier;
    NodeIndex last = change.node;
    bool has_previous = false;
    for (std::size_t other = earlier_.size(); other-- > 0;) {
      const bool is_previous =
          is_same_value(change, tree.changes[other]) && !std::exchange(has_previous, true);
      if (is_previous || always_follows(change, tree.changes[other])) {
        earlier.push_back(other);
        last = std::max(last, last_node_[other]);
      }
    }
    earlier_.push_back(earlier);
    last_node_.push_back(last);
  }
  place(0, 0);
}

Millis PlainTimes::shown_at(std::size_t change) {
  if (shown_at_[change] < 0) {
    const NodeIndex node = tree_.changes[change].node;
    Millis time = nodes[node].show;
    if (last_node_[change] > node) {
      for (const std::size_t other : earlier_[change]) {
        time = std::max(time, follows(change, other));
      }
    }
    shown_at_[change] = time;
  }
  return shown_at_[change];
}

/// The earliest time at which `earlier` lets `change` appear.
Millis PlainTimes::follows(std::size_t change, std::size_t earlier) {
  const Change& cause = tree_.changes[earlier];
  const bool ends_battle = tree_.changes[change].field == "result" && cause.field == "dead";
  return shown_at(earlier) + (ends_battle ? own_length(cause.node) - time_to_show(cause.node) : 0);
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

Millis PlainTimes::own_length(NodeIndex node) const {
  Millis length = 0;
  for (const Json& part : parts_of(node)) {
    length += *part["ms"].integer();
  }
  return length;
}

Millis PlainTimes::time_to_show(NodeIndex node) const {
  Millis length = 0;
  for (const Json& part : parts_of(node)) {
    if (const auto show = part["show"].integer()) {
      return length + *show;
    }
    length += *part["ms"].integer();
  }
  return 0;
}

/// The part of each cue.
std::vector<const Json*> PlainTimes::cued_parts(NodeIndex node) const {
  static const Json none;
  std::vector<const Json*> cued;
  for (const Json& part : parts_of(node)) {
    cued.insert(cued.end(), part["cue"].items().size(), &part);
  }
  if (cued.empty()) {
    cued.push_back(parts_of(node).empty() ? &none : parts_of(node).data());
  }
  return cued;
}

bool PlainTimes::takes_time(NodeIndex node) const {
  if (own_length(node) > 0 ||
      std::ranges::any_of(tree_.children(node), [&](auto child) { return takes_time(child); })) {
    return true;
  }
  // With no child that takes time, the last cue starts them all.
  return tree_.children(node).size() > 1 && (*cued_parts(node).back())["stagger"].integer() > 0;
}

std::vector<std::vector<NodeIndex>> PlainTimes::groups_of(NodeIndex node) const {
  std::vector<std::vector<NodeIndex>> groups;
  std::vector<NodeIndex> waiting = tree_.children(node);
  for (std::size_t left = cued_parts(node).size(); left > 1; --left) {
    auto end = std::ranges::find_if(waiting, [&](NodeIndex child) { return takes_time(child); });
    end = end == waiting.end() ? waiting.begin() : end + 1;
    groups.emplace_back(waiting.begin(), end);
    waiting.erase(waiting.begin(), end);
  }
  groups.push_back(waiting);
  return groups;
}

/// The earliest start of a group, as far as the nodes before `placed` decide it.
Millis PlainTimes::earliest(std::span<const NodeIndex> group, const Json& stagger,
                            NodeIndex placed) {
  Millis start = 0;
  for (const NodeIndex node : group) {
    for (std::size_t change = 0; change < tree_.changes.size(); ++change) {
      if (tree_.changes[change].node != node || last_node_[change] != node) {
        continue;
      }
      for (const std::size_t other : earlier_[change]) {
        if (last_node_[other] < placed) {
          const bool dies = tree_.changes[change].field == "dead";
          start = std::max(start, follows(change, other) - (dies ? 0 : time_to_show(node)));
        }
      }
    }
    if (own_length(node) == 0) {
      const auto groups = groups_of(node);
      const auto first =
          std::ranges::find_if(groups, [](const auto& some) { return !some.empty(); });
      if (first != groups.end()) {
        const Json& part = *cued_parts(node)[static_cast<std::size_t>(first - groups.begin())];
        start = std::max(start, earliest(*first, part["stagger"], placed));
      }
    }
    if (stagger.is_null() ? takes_time(node) : *stagger.integer() > 0) {
      break;
    }
  }
  return start;
}

Millis PlainTimes::place(NodeIndex node, Millis start) {
  const std::vector<Json>& parts = parts_of(node);
  const auto groups = groups_of(node);
  const auto cued = cued_parts(node);
  Node& times = nodes[node] = {.start = start, .end = start, .show = start + time_to_show(node)};
  if (parts.empty()) {
    times.end = release(groups.front(), {}, start);
  }
  Millis now = start;
  std::size_t next = 0;
  for (const Json& part : parts) {
    times.part_starts.push_back(now);
    Millis children_end = now;
    for (std::size_t cue = 0; next < cued.size() && cued[next] == &part; ++cue, ++next) {
      const auto& group = groups[next];
      const Millis at = part["cue"].is_null() ? 0 : *part["cue"].items()[cue].integer();
      const Millis free_at = group.empty() ? 0 : earliest(group, part["stagger"], group.front());
      if (free_at > now + at) {
        ++held_cues;
        head_starts += time_to_show(group.front()) > 0 ? 1 : 0;
        now = free_at - at;
      }
      children_end = std::max(children_end, release(group, part["stagger"], now + at));
    }
    now += *part["ms"].integer();
    times.part_ends.push_back(now);
    times.end = std::max({times.end, now, children_end});
    if (part["hold"].boolean().value_or(true)) {
      now = std::max(now, children_end);
    }
  }
  for (std::size_t change = 0; change < tree_.changes.size(); ++change) {
    if (tree_.changes[change].node == node) {
      times.end = std::max(times.end, shown_at(change));
    }
  }
  return times.end;
}

Millis PlainTimes::release(std::span<const NodeIndex> group, const Json& stagger, Millis start) {
  Millis end = start;
  for (const NodeIndex& child : group) {
    const Millis free_at = &child == group.data() ? earliest(group, stagger, child)
                                                  : earliest({&child, 1}, stagger, child);
    delayed_children += free_at > start ? 1 : 0;
    start = std::max(start, free_at);
    end = std::max(end, place(child, start));
    start = stagger.is_null() ? end : start + *stagger.integer();
  }
  return end;
}

}  // namespace cardtree::test
