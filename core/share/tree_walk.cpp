#include "core/share/tree_walk.hpp"

#include "core/rules/verb_table.hpp"

namespace cardtree::share {
namespace {

using rules::verb_row;

/// Whether everyone sees it done, even if it changes nothing.
bool is_plain_to_see(const rules::Verb* verb) {
  constexpr std::array kPlain{verb_row("heal"),      verb_row("block"),     verb_row("apply"),
                              verb_row("cast"),      verb_row("play_card"), verb_row("shuffle"),
                              verb_row("reshuffle"), verb_row("activate")};
  return verb != nullptr && (verb->hit != rules::Hit::none || std::ranges::count(kPlain, verb) > 0);
}

class TreeWalker {
 public:
  TreeWalker(const ActionTree& tree, const TreeSight& sight, ShownChanges& shown,
             const std::set<NodeIndex>& sprung)
      : tree_(tree), program_(sight.program()), shown_(shown), sprung_(sprung) {
    walked_.nodes.resize(tree.nodes.size());
  }

  Walked walk() && {
    begin_nodes_up_to(0);
    for (const Change& change : tree_.changes) {
      begin_nodes_up_to(change.node);
      shown_.follow(change);
      take_changes(change.node);
    }
    begin_nodes_up_to(static_cast<NodeIndex>(tree_.nodes.size() - 1));
    return std::move(walked_);
  }

 private:
  void begin_nodes_up_to(NodeIndex last) {
    for (; next_ <= last; ++next_) {
      begin(next_);
    }
  }

  void glimpse(Noticed& noticed, CardId card) const {
    if (const Snapshot::Card* shown = shown_.shown_card(card);
        shown != nullptr && !shown->is_hidden()) {
      noticed.cards.try_emplace(card, Glimpse{shown_.id_of(card), shown->definition});
    }
  }

  /// Whether it is a replacement of something that everyone would have seen done.
  [[nodiscard]] bool thwarts_openly(NodeIndex index) const {
    const Json* site = tree_.nodes[index].site;
    const std::span<const Datum> data = tree_.data_of(index);
    const auto* by = data.empty() ? nullptr : std::get_if<const Definition*>(&data[0].value);
    return site != nullptr && site->find("on") != nullptr && by != nullptr &&
           is_plain_to_see(verb_of(program_, *by));
  }

  void begin(NodeIndex index) {
    const Node& node = tree_.nodes[index];
    const rules::Verb* verb = verb_of(program_, node.action);
    Noticed& noticed = walked_.nodes[index];
    if (verb == verb_row("shuffle") || verb == verb_row("reshuffle")) {
      shown_.stop_looking();
    } else if (node.card && sprung_.contains(index)) {
      shown_.look_at(*node.card);
    }
    take_changes(index);
    if (node.card) {
      glimpse(noticed, *node.card);
    }
    for (const Datum& datum : tree_.data_of(index)) {
      if (const auto* card = std::get_if<CardId>(&datum.value)) {
        glimpse(noticed, *card);
      }
    }
    const bool has_hidden_card = node.card && !noticed.cards.contains(*node.card);
    const bool is_rule = verb == verb_row("trigger");
    noticed.is_hidden_rule = is_rule && has_hidden_card;
    if (is_rule ? thwarts_openly(index) : is_plain_to_see(verb) && !has_hidden_card) {
      mark_seen(index, true);
    }
  }

  /// `is_open` is false for a hidden card that moves and stays hidden, which springs no rule.
  void mark_seen(NodeIndex index, bool is_open) {
    for (; index != kNoNode; index = tree_.nodes[index].parent) {
      walked_.nodes[index].is_seen = true;
      if (is_open && walked_.nodes[index].is_hidden_rule) {
        walked_.sprung.insert(index);
      }
      // One hidden rule may set another off without showing itself.
      is_open = is_open && !walked_.nodes[index].is_hidden_rule && !sprung_.contains(index);
    }
  }

  void take_changes(NodeIndex index) {
    for (auto& [change, card] : shown_.take()) {
      change.node = index;
      walked_.changes.push_back(change);
      mark_seen(index, change.subject != &hidden_card());
      const bool names_face =
          change.kind == Change::Kind::card_move ||
          (change.kind == Change::Kind::card_face && change.subject != &hidden_card());
      if (!card || !change.card || !names_face) {
        continue;
      }
      for (NodeIndex outer = index; outer != kNoNode; outer = tree_.nodes[outer].parent) {
        walked_.nodes[outer].cards.try_emplace(*card, Glimpse{*change.card, change.subject});
      }
    }
  }

  const ActionTree& tree_;
  const rules::Program& program_;
  ShownChanges& shown_;
  const std::set<NodeIndex>& sprung_;
  Walked walked_;
  NodeIndex next_ = 0;
};

}  // namespace

Walked walk_tree(const ActionTree& tree, const TreeSight& sight, ShownChanges& shown,
                 const std::set<NodeIndex>& sprung) {
  assert(!tree.nodes.empty());
  return TreeWalker{tree, sight, shown, sprung}.walk();
}

const rules::Verb* verb_of(const rules::Program& program, const Definition* action) {
  const auto found = std::ranges::find(program.action_store, action, &rules::Action::definition);
  return found != program.action_store.end() ? found->verb : nullptr;
}

}  // namespace cardtree::share
