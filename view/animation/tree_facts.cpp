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

ShowOn default_show_on(const Node& node) {
  return holds_effects(node) ? ShowOn::source : ShowOn::target;
}

}  // namespace cardtree::view
