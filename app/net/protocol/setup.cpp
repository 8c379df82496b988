#include "app/net/protocol/setup.hpp"

#include <algorithm>

namespace cardtree::net {
namespace {

using ChangeKind = Change::Kind;

/// Adds a change like `model` that raises a value from 0, unless it is 0.
void raise_value(ActionTree& tree, Change model, std::string_view field, int value) {
  if (value != 0) {
    model.field = field;
    model.to = value;
    tree.changes.push_back(model);
  }
}

void set_up_unit(ActionTree& tree, UnitId id, const Snapshot::Unit& unit) {
  tree.changes.push_back(
      {.kind = ChangeKind::arrival, .unit = id, .to = id.index, .subject = unit.definition});
  const Change value{.kind = ChangeKind::unit_value, .unit = id};
  raise_value(tree, value, "max_hp", unit.max_hp);
  raise_value(tree, value, "hp", unit.hp);
  raise_value(tree, value, "block", unit.block);
  for (const auto& [name, amount] : unit.variables) {
    raise_value(tree, value, name, amount);
  }
  for (const Snapshot::Status& status : unit.statuses) {
    raise_value(tree, {.kind = ChangeKind::status, .unit = id, .subject = status.definition},
                status.definition->id, status.stacks);
  }
}

void set_up_card(ActionTree& tree, CardId id, const Snapshot& snapshot) {
  const Snapshot::Card& card = *snapshot.card(id);
  const std::vector<CardId>& pile = snapshot.unit(card.owner)->zone(card.zone);
  const auto older_below = std::count_if(pile.begin(), std::ranges::find(pile, id),
                                         [&](CardId other) { return other < id; });
  tree.changes.push_back({.kind = ChangeKind::card_move,
                          .unit = card.owner,
                          .card = id,
                          .to = static_cast<int>(older_below),
                          .subject = card.definition,
                          .to_name = card.zone});
  const Change value{.kind = ChangeKind::card_value, .unit = card.owner, .card = id};
  raise_value(tree, value, "level", card.level);
  for (const auto& [name, amount] : card.variables) {
    raise_value(tree, value, name, amount);
  }
  for (const auto& [kind, subjects] : {std::pair{ChangeKind::card_keyword, &card.keywords},
                                       {ChangeKind::card_part, &card.parts}}) {
    for (const Definition* subject : *subjects) {
      tree.changes.push_back(
          {.kind = kind, .unit = card.owner, .card = id, .to = 1, .subject = subject});
    }
  }
}

}  // namespace

ActionTree setup_tree(const Opening& opening) {
  const Snapshot& before = opening.before;
  ActionTree tree{.nodes = {{.action = opening.tree.nodes.front().action, .end = 1}}};
  for (const auto* row : {&before.hero_row, &before.enemy_row}) {
    for (const UnitId id : *row) {
      set_up_unit(tree, id, *before.unit(id));
    }
  }
  for (std::size_t card = 0; card < before.cards.size(); ++card) {
    set_up_card(tree, static_cast<CardId>(card), before);
  }
  raise_value(tree, {.kind = ChangeKind::battle_value}, "turn", before.turn);
  for (const auto& [name, amount] : before.variables) {
    raise_value(tree, {.kind = ChangeKind::battle_value}, name, amount);
  }
  return tree;
}

void apply_changes(Snapshot& snapshot, const ActionTree& tree) {
  for (const Change& change : tree.changes) {
    snapshot.apply(change);
  }
}

}  // namespace cardtree::net
