#include "core/sim/credit_counter.hpp"

#include <algorithm>

namespace cardtree::sim {
namespace {

bool is_an_act(const Node& node) {
  using namespace std::string_view_literals;
  return node.subject != nullptr &&
         (node.action->full_id == "std:cast"sv || node.action->full_id == "std:trigger"sv);
}

/// A summoned unit's HP and block rise from 0, but nobody healed or guarded it.
bool comes_with_arrival(const ActionTree& tree, const Change& change) {
  return std::ranges::any_of(tree.changes, [&](const Change& other) {
    return other.kind == Change::Kind::arrival && other.node == change.node &&
           other.unit == change.unit;
  });
}

/// The figure to which a change adds, if any.
Int128 Credit::* column_of(const ActionTree& tree, const Change& change) {
  if (change.kind != Change::Kind::unit_value || !change.unit) {
    return nullptr;
  }
  const bool hp = change.field == "hp";
  const bool hero = change.unit->side == Side::hero;
  if (change.to < change.from) {
    if (!hp) {
      return nullptr;
    }
    return hero ? &Credit::harm : &Credit::damage;
  }
  if (!hero || !(hp || change.field == "block") ||
      (change.from == 0 && comes_with_arrival(tree, change))) {
    return nullptr;
  }
  return hp ? &Credit::healing : &Credit::block;
}

}  // namespace

void CreditCounter::read(const ActionTree& tree) {
  causes_.clear();
  for (const Node& node : tree.nodes) {
    if (is_an_act(node)) {
      Counts& account = counts_[node.subject];
      ++account.this_battle.acted;
      causes_.push_back(&account);
    } else if (node.parent != kNoNode) {
      causes_.push_back(causes_[node.parent]);
    } else {
      // In the tree that follows a choice, the root names the card or rule that asked.
      causes_.push_back(&counts_[node.subject]);
    }
  }
  for (const Change& change : tree.changes) {
    if (const auto column = column_of(tree, change)) {
      causes_[change.node]->this_battle.*column += std::abs(std::int64_t{change.to} - change.from);
    }
  }
}

void CreditCounter::close_battle(bool won) {
  for (auto& [definition, account] : counts_) {
    Credit& latest = account.this_battle;
    latest.battles = latest.acted > 0 ? 1 : 0;
    latest.wins = won ? latest.battles : 0;
    account.total.merge(latest);
  }
  drop_battle();
}

void CreditCounter::drop_battle() {
  for (auto& [definition, account] : counts_) {
    account.this_battle = {};
  }
}

Credits CreditCounter::credits() const {
  Credits credits;
  for (const auto& [definition, account] : counts_) {
    if (account.total == Credit{}) {
      continue;
    }
    if (definition == nullptr) {
      credits[{"rules", ""}] = account.total;
    } else {
      credits[{std::string{to_string(definition->section)}, definition->full_id}] = account.total;
    }
  }
  return credits;
}

}  // namespace cardtree::sim
