#pragma once

#include <map>
#include <set>

#include "core/share/shown_changes.hpp"

namespace cardtree::share {

/// A card as the viewer had it at one node.
struct Glimpse {
  CardId id{};
  const Definition* definition = nullptr;

  [[nodiscard]] bool is_hidden() const { return definition == &hidden_card(); }
};

/// What the viewer noticed of one node of the whole tree.
struct Noticed {
  /// By the whole battle's id: the node's cards that were in sight as it began, and those that
  /// moved or came into sight during it. Of any other card the viewer noticed nothing.
  std::map<CardId, Glimpse> cards{};
  /// Something that the viewer can see happened in it, or beneath it.
  bool is_seen = false;
  /// It is a rule of a card that was hidden as it fired.
  bool is_hidden_rule = false;
};

struct Walked {
  /// One for each node of the whole tree.
  std::vector<Noticed> nodes{};
  /// Their `node` is one of the whole tree's.
  std::vector<Change> changes{};
  /// The rules of hidden cards that did something in plain sight.
  std::set<NodeIndex> sprung{};
};

/// Takes a whole tree's changes through `shown`. The card of each of the `sprung` rules is shown as
/// that rule begins. Which those are is known only afterwards, so it may take a second walk.
Walked walk_tree(const ActionTree& tree, const TreeSight& sight, ShownChanges& shown,
                 const std::set<NodeIndex>& sprung);

/// The viewer's tree: the nodes in which it saw something, less what they say of hidden things.
/// `last` are changes that follow all nodes.
ActionTree prune_tree(const ActionTree& tree, const TreeSight& sight, const Walked& walked,
                      const std::vector<ShownChanges::Entry>& last);

/// The engine's verb that the action is, or null.
const rules::Verb* verb_of(const rules::Program& program, const Definition* action);

}  // namespace cardtree::share
