#include "view/animation/tree_facts.hpp"

#include <algorithm>

namespace cardtree::view {

bool is_action(const Node& node, std::string_view id) {
  return node.action != nullptr && node.action->id == id &&
         node.action->full_id.starts_with("std:");
}

bool holds_effects(const Node& node) {
  return is_action(node, "trigger") || is_action(node, "cast");
}

bool is_hit(const Node& node) {
  return is_action(node, "attack") || is_action(node, "damage") || is_action(node, "lose_hp");
}

std::vector<UnitId> aimed_at(const ActionTree& tree, NodeIndex node) {
  std::vector<UnitId> units;
  const auto add_targets = [&](NodeIndex effect, std::optional<UnitId> except) {
    for (const UnitId unit : tree.targets(effect)) {
      if (unit != except && std::ranges::count(units, unit) == 0) {
        units.push_back(unit);
      }
    }
  };
  const Node& self = tree.nodes[node];
  if (holds_effects(self)) {
    for_own_effects(tree, node, [&](NodeIndex effect) {
      if (is_hit(tree.nodes[effect])) {
        add_targets(effect, self.source);
      }
    });
  }
  if (units.empty()) {
    add_targets(node, std::nullopt);
  }
  if (units.empty()) {
    for_own_effects(tree, node, [&](NodeIndex effect) { add_targets(effect, self.source); });
  }
  return units;
}

MovedCards moved_cards(const ActionTree& tree) {
  MovedCards moved;
  for (const Change& change : tree.changes) {
    const bool is_instance =
        change.subject != nullptr && change.subject->section == Section::statuses;
    if (change.kind == Change::Kind::card_move && change.card && !is_instance) {
      moved.emplace(change.node, *change.card);
    }
  }
  return moved;
}

std::vector<CardId> cards_of(const ActionTree& tree, NodeIndex node, const MovedCards& moved) {
  const Node& self = tree.nodes[node];
  std::vector<CardId> cards;
  if (!holds_effects(self)) {
    for_own_effects(tree, node, [&](NodeIndex effect) {
      for (auto [move, end] = moved.equal_range(effect); move != end; ++move) {
        if (std::ranges::count(cards, move->second) == 0) {
          cards.push_back(move->second);
        }
      }
    });
  }
  if (cards.empty() && self.card) {
    cards.push_back(*self.card);
  }
  return cards;
}

std::vector<bool> find_idle_triggers(const ActionTree& tree) {
  std::vector<bool> did_something(tree.nodes.size());
  for (const Change& change : tree.changes) {
    did_something[change.node] = true;
  }
  for (auto node = static_cast<NodeIndex>(tree.nodes.size()); node-- > 1;) {
    const Node& action = tree.nodes[node];
    const bool replaced = is_action(action, "trigger") &&
                          (action.cause == kNoNode ||
                           (action.site != nullptr && action.site->find("redirect") != nullptr));
    if (replaced || did_something[node]) {
      did_something[node] = true;
      did_something[action.parent] = true;
    }
  }
  std::vector<bool> idle(tree.nodes.size());
  for (NodeIndex node = 1; node < tree.nodes.size(); ++node) {
    const Node& action = tree.nodes[node];
    idle[node] = idle[action.parent] || (is_action(action, "trigger") && !did_something[node]);
  }
  return idle;
}

ShowOn default_show_on(const Node& node) {
  return holds_effects(node) ? ShowOn::source : ShowOn::target;
}

}  // namespace cardtree::view
