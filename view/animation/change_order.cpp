#include "view/animation/change_order.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

namespace cardtree::view {
namespace {

using ValueKey =
    std::tuple<Change::Kind, std::optional<UnitId>, std::optional<CardId>, std::string_view>;

/// Changes with the same key keep their order. All changes to the rows share one, and so do all
/// card moves. Dying and leaving count as changes to the unit's HP.
ValueKey value_of(const Change& change) {
  using Kind = Change::Kind;
  const std::string_view subject =
      change.subject != nullptr ? std::string_view{change.subject->full_id} : "";
  const bool is_exit = change.field == "dead" || change.field == "gone";
  switch (change.kind) {
    case Kind::unit_value:
      return {change.kind, change.unit, {}, is_exit ? "hp" : change.field};
    case Kind::status:
      return {change.kind, change.unit, {}, subject};
    case Kind::intent:
      return {change.kind, change.unit, {}, {}};
    case Kind::card_value:
      return {change.kind, {}, change.card, change.field};
    case Kind::card_keyword:
      return {change.kind, {}, change.card, subject};
    case Kind::card_part:
      return {change.kind, {}, change.card, {}};
    case Kind::battle_value:
    case Kind::scene:
      return {change.kind, {}, {}, change.field};
    case Kind::arrival:
    case Kind::unit_move:
      return {Kind::arrival, {}, {}, {}};
    case Kind::card_move:
    case Kind::card_face:
      break;
  }
  return {Kind::card_move, {}, {}, {}};
}

bool is_death(const Change& change) {
  return change.kind == Change::Kind::unit_value && change.field == "dead" && change.to != 0;
}

/// How long a node's own steps take before its `show`, and after it.
struct AroundShow {
  Millis before = 0;
  Millis after = 0;
};

std::vector<AroundShow> measure_shows(const AnimationTree& animations) {
  std::vector<AroundShow> shows(animations.nodes.size());
  for (NodeIndex node = 0; node < shows.size(); ++node) {
    Millis length = 0;
    for (const AnimationTree::Step& step : animations.steps_of(node)) {
      if (step.show) {
        shows[node].before = length + step.paced(*step.show);
      }
      length += step.paced(step.ms);
    }
    shows[node].after = length - shows[node].before;
  }
  return shows;
}

/// Goes through a tree's changes in order, and gives the earlier changes that each must follow.
class EarlierChanges {
 public:
  EarlierChanges(const ActionTree& tree, const std::vector<AroundShow>& shows)
      : tree_(tree), shows_(shows) {}

  ChangeOrder::Waits next(std::uint32_t index) {
    const Change& change = tree_.changes[index];
    ChangeOrder::Waits waits;
    const auto follow = [&](const auto& earlier, const auto& key) {
      if (const auto found = earlier.find(key); found != earlier.end()) {
        waits.push_back({.change = found->second});
      }
    };
    const ValueKey value = value_of(change);
    follow(latest_, value);
    follow(arrivals_, change.unit);
    follow(creations_, change.card);

    latest_[value] = index;
    if (change.kind == Change::Kind::arrival) {
      arrivals_[change.unit] = index;
    } else if (change.kind == Change::Kind::card_move && change.from_name.empty()) {
      creations_[change.card] = index;
    } else if (change.kind == Change::Kind::card_face) {
      follow_values_of(change.card, waits);
      creations_[change.card] = index;
    } else if (change.kind == Change::Kind::battle_value && change.field == "result") {
      follow_everything(index, waits);
    }
    return waits;
  }

 private:
  /// A new face clears the card's values, so it comes after each change to them.
  void follow_values_of(std::optional<CardId> card, ChangeOrder::Waits& waits) const {
    for (const auto& [value, change] : latest_) {
      if (std::get<std::optional<CardId>>(value) == card) {
        waits.push_back({.change = change});
      }
    }
  }

  /// A result also lets the animation of each death play out.
  void follow_everything(std::uint32_t result, ChangeOrder::Waits& waits) {
    for (; before_result_ < result; ++before_result_) {
      const Change& change = tree_.changes[before_result_];
      waits.push_back({before_result_, is_death(change) ? shows_[change.node].after : 0});
    }
  }

  const ActionTree& tree_;
  const std::vector<AroundShow>& shows_;
  std::map<ValueKey, std::uint32_t> latest_;
  std::map<std::optional<UnitId>, std::uint32_t> arrivals_;
  std::map<std::optional<CardId>, std::uint32_t> creations_;
  /// How many changes the results so far have followed.
  std::uint32_t before_result_ = 0;
};

/// For each node, an earlier one that starts at the same moment and can wait in its place, or
/// `kNoNode`. That is the first child of the same cue, or a parent that has no length.
std::vector<NodeIndex> find_stand_ins(const ActionTree& actions, const AnimationTree& animations) {
  std::vector<NodeIndex> stand_ins(actions.nodes.size(), kNoNode);
  const auto join_first = [&](NodeIndex first, NodeIndex end, std::optional<Millis> stagger) {
    for (NodeIndex child = first; child < end && actions.nodes[child].end < end;
         child = actions.nodes[child].end) {
      if (stagger ? *stagger > 0 : animations.nodes[child].takes_time) {
        return;
      }
      stand_ins[actions.nodes[child].end] = first;
    }
  };
  for (NodeIndex node = 0; node < actions.nodes.size(); ++node) {
    const auto steps = animations.steps_of(node);
    if (steps.empty()) {
      join_first(node + 1, actions.nodes[node].end, std::nullopt);
    }
    bool has_length = false;
    for (const AnimationTree::Step& step : steps) {
      has_length = has_length || step.ms > 0;
      for (const AnimationTree::Cue& cue : step.cues) {
        join_first(cue.first, cue.end, step.part->stagger);
      }
    }
    if (!has_length && node + 1 < actions.nodes[node].end) {
      stand_ins[node + 1] = node;
    }
  }
  return stand_ins;
}

/// The outermost stand-in of a node that still comes after the node that is `needed`.
NodeIndex first_to_wait(NodeIndex node, NodeIndex needed, const std::vector<NodeIndex>& stand_ins) {
  while (stand_ins[node] != kNoNode && stand_ins[node] > needed) {
    node = stand_ins[node];
  }
  return node;
}

}  // namespace

ChangeOrder::ChangeOrder(const ActionTree& actions, const AnimationTree& animations)
    : before_node_(actions.nodes.size()),
      before_change_(actions.changes.size()),
      changes_of_(actions.nodes.size()) {
  const std::vector<AroundShow> shows = measure_shows(animations);
  const std::vector<NodeIndex> stand_ins = find_stand_ins(actions, animations);
  EarlierChanges earlier{actions, shows};
  // For each change, the last node in preorder that must show before the change can appear.
  std::vector<NodeIndex> needs(actions.changes.size());

  for (std::uint32_t change = 0; change < actions.changes.size(); ++change) {
    const NodeIndex node = actions.changes[change].node;
    changes_of_[node].push_back(change);
    Waits waits = earlier.next(change);
    needs[change] = node;
    for (const Wait& wait : waits) {
      needs[change] = std::max(needs[change], needs[wait.change]);
    }
    if (needs[change] > node) {
      before_change_[change] = std::move(waits);
      continue;
    }
    // A death gets no head start: none of its animation may come before the blow.
    const Millis head_start = is_death(actions.changes[change]) ? 0 : shows[node].before;
    for (const Wait& wait : waits) {
      if (const NodeIndex needed = needs[wait.change]; needed < node) {
        before_node_[first_to_wait(node, needed, stand_ins)].push_back(
            {wait.change, wait.offset - head_start});
      }
    }
  }
}

}  // namespace cardtree::view
