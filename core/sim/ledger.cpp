#include "core/sim/ledger.hpp"

#include <algorithm>

namespace cardtree::sim {
namespace {

bool is_an_act(const Node& node) {
  return node.subject != nullptr &&
         (node.action->full_id == "std:cast" || node.action->full_id == "std:trigger");
}

/// A summoned unit's HP and block rise from 0, but nobody healed or guarded it.
bool comes_with_arrival(const ActionTree& tree, const Change& change) {
  return std::ranges::any_of(tree.changes, [&](const Change& other) {
    return other.kind == Change::Kind::arrival && other.node == change.node &&
           other.unit == change.unit;
  });
}

/// The figure to which a change adds, if any.
Wide Credit::* column_of(const ActionTree& tree, const Change& change) {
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

void Ledger::read(const ActionTree& tree) {
  causes_.clear();
  for (const Node& node : tree.nodes) {
    if (is_an_act(node)) {
      Account& account = accounts_[node.subject];
      ++account.credit.acted;
      account.acted_in_this_battle = true;
      causes_.push_back(&account);
    } else {
      causes_.push_back(node.parent == kNoNode ? nullptr : causes_[node.parent]);
    }
  }
  for (const Change& change : tree.changes) {
    if (const auto column = column_of(tree, change)) {
      Account* cause = causes_[change.node];
      Credit& credit = (cause != nullptr ? *cause : accounts_[nullptr]).credit;
      credit.*column += std::abs(std::int64_t{change.to} - change.from);
    }
  }
}

void Ledger::close_battle(bool won) {
  for (auto& [definition, account] : accounts_) {
    if (std::exchange(account.acted_in_this_battle, false)) {
      ++account.credit.battles;
      account.credit.wins += won ? 1U : 0U;
    }
  }
}

Credits Ledger::credits() const {
  Credits credits;
  for (const auto& [definition, account] : accounts_) {
    if (definition == nullptr) {
      credits[{"rules", ""}] = account.credit;
    } else {
      credits[{std::string{to_string(definition->section)}, definition->full_id}] = account.credit;
    }
  }
  return credits;
}

}  // namespace cardtree::sim
