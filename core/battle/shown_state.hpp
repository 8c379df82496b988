#pragma once

#include <string_view>

#include "cardtree/snapshot.hpp"
#include "core/compiler/tree_expressions.hpp"
#include "core/rules/state.hpp"

namespace cardtree::rules {

/// A snapshot in the form that the interpreter reads. It holds only what the players see, and its
/// units are numbered from the first hero to the last enemy.
class ShownState {
 public:
  /// It fills `state`, and only when asked to.
  ShownState(const compiler::TreeExpressions& linked, Snapshot snapshot, State& state);

  void apply(const Change& change);
  /// These bring the state up to date with the changes so far. Cards need their units loaded.
  void load_units();
  void load_cards();

  /// None if the snapshot has no such.
  [[nodiscard]] Unit unit(std::optional<UnitId> id) const;
  [[nodiscard]] Card card(std::optional<CardId> id) const;
  [[nodiscard]] Value move(std::string_view name) const;

 private:
  void load_unit(UnitId id, const Snapshot::Unit& shown);
  void load_variables(On on, Value which, const Variables& shown);
  [[nodiscard]] Value zone(std::string_view name) const;

  const compiler::TreeExpressions& linked_;
  const Program& program_;
  Snapshot snapshot_;
  State& state_;
  bool units_loaded_ = false;
  bool cards_loaded_ = false;
};

}  // namespace cardtree::rules
