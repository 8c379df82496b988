#include "view/workbench/editing/battle_history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/output/text.hpp"

namespace cardtree::view {
namespace {

/// For each node, its changes in words.
std::vector<std::string> changes_by_node(const ActionTree& tree, const Snapshot& after) {
  std::vector<std::string> changes(tree.nodes.size());
  for (const Change& change : tree.changes) {
    changes[change.node] += (changes[change.node].empty() ? "" : ", ") + change_text(change, after);
  }
  return changes;
}

std::optional<ChangedAction> first_changed_in(std::size_t place, const Animator& was,
                                              const Animator& now) {
  const ActionTree& old_tree = was.tree(place);
  const ActionTree& tree = now.tree(place);
  const std::vector<std::string> old_changes = changes_by_node(old_tree, was.after(place));
  const std::vector<std::string> changes = changes_by_node(tree, now.after(place));
  for (NodeIndex node = 0; node < std::max(old_tree.nodes.size(), tree.nodes.size()); ++node) {
    // In preorder, the node with the later parent is the one that the other tree lacks.
    const auto depth_rank = [&](const ActionTree& of) -> std::int64_t {
      return node < of.nodes.size() ? std::int64_t{of.nodes[node].parent} : -1;
    };
    if (depth_rank(old_tree) > depth_rank(tree)) {
      return ChangedAction{{place, old_tree.nodes[node].parent},
                           node_label(old_tree, node) + " no longer happens"};
    }
    const std::string label = node_label(tree, node);
    if (depth_rank(old_tree) < depth_rank(tree)) {
      return ChangedAction{{place, node}, label + " is new"};
    }
    if (const std::string old_label = node_label(old_tree, node); old_label != label) {
      return ChangedAction{{place, node}, fmt::format("{} became {}", old_label, label)};
    }
    if (old_changes[node] != changes[node]) {
      const auto or_nothing = [](const std::string& text) {
        return text.empty() ? "nothing" : text;
      };
      return ChangedAction{{place, node},
                           fmt::format("{}: {}; it was {}", label, or_nothing(changes[node]),
                                       or_nothing(old_changes[node]))};
    }
  }
  return std::nullopt;
}

}  // namespace

BattleHistory::BattleHistory(Recording recording, const Looks& looks)
    : recording_(std::move(recording)),
      animator_(looks, recording_.opening().battle.encounter(), recording_.opening().before) {
  animator_.push(recording_.opening().tree);
  Battle battle = recording_.opening().battle;
  for (const Replay::Step& step : recording_.steps()) {
    if (step.command) {
      animator_.push(*battle.apply(*step.command));
    }
    checkpoints_.push_back(battle);
  }
}

Result<void> BattleHistory::give(const Command& command) {
  Result<ActionTree> tree = recording_.apply(command);
  if (!tree) {
    return tree.errors();
  }
  checkpoints_.push_back(recording_.battle());
  animator_.push(*std::move(tree));
  return {};
}

std::string BattleHistory::title(std::size_t tree) const {
  const std::optional<Command>& command = recording_.steps()[tree].command;
  return command ? to_string(*command) : "start";
}

ActionTree BattleHistory::explained(std::size_t tree) const {
  if (const std::optional<Command>& command = recording_.steps()[tree].command) {
    return *Battle{before(tree)}.apply(*command, Detail::explained);
  }
  return Battle::start(after(0).encounter(), recording_.seed(), Detail::explained)->tree;
}

std::optional<ChangedAction> first_changed_action(const BattleHistory& was,
                                                  const BattleHistory& now) {
  for (std::size_t tree = 0; tree < std::min(was.trees(), now.trees()); ++tree) {
    if (auto changed = first_changed_in(tree, was.animator(), now.animator())) {
      return changed;
    }
  }
  return std::nullopt;
}

}  // namespace cardtree::view
