#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "cardtree/tree.hpp"
#include "view/effects/part_effect.hpp"

// What an animation needs to know of an action. A node's *own effects* are its descendants,
// except for any trigger or cast under it and all that lies under those.
namespace cardtree::view {

/// Whether the node is std's action of this id.
bool is_action(const Node& node, std::string_view id);
/// Whether it is a `cast` or a `trigger`, whose children are the effects of a card, move or rule.
bool holds_effects(const Node& node);
/// Whether it is `attack`, `damage` or `lose_hp`.
bool is_hit(const Node& node);

/// Calls `visit` with the node and then with each of its own effects.
template <typename Visit>
void for_own_effects(const ActionTree& tree, NodeIndex node, const Visit& visit) {
  visit(node);
  for (NodeIndex next = node + 1; next < tree.nodes[node].end;) {
    if (holds_effects(tree.nodes[next])) {
      next = tree.nodes[next].end;
    } else {
      visit(next++);
    }
  }
}

/// For a card, move or rule, the targets of its hits. Failing those, the node's own targets, or
/// else those of its own effects. Each is listed once.
std::vector<UnitId> aimed_at(const ActionTree& tree, NodeIndex node);

/// The cards that each node of a tree moves, in order.
using MovedCards = std::multimap<NodeIndex, CardId>;
MovedCards moved_cards(const ActionTree& tree);

/// What `"on": "card"` stands for: the cards that the node or its own effects move. For a cast or a
/// trigger, or if it moves none, the node's own card.
std::vector<CardId> cards_of(const ActionTree& tree, NodeIndex node, const MovedCards& moved);

/// For each node, whether it is, or lies under, a trigger that did nothing: one that changed no
/// value, and neither cancelled nor redirected an action.
std::vector<bool> find_idle_triggers(const ActionTree& tree);

/// The default of the key `on` for a node's parts.
ShowOn default_show_on(const Node& node);

}  // namespace cardtree::view
