#pragma once

#include <initializer_list>
#include <map>

#include "cardtree/battle.hpp"
#include "core/rules/sight.hpp"

namespace cardtree::share {

/// A viewer's sight, by the ids and names that snapshots and trees use.
class TreeSight {
 public:
  /// What the viewer sees in every one of these battles. The program is the last one's.
  TreeSight(Viewer viewer, std::initializer_list<const Battle*> battles);

  [[nodiscard]] const rules::Program& program() const { return *program_; }
  [[nodiscard]] bool hides_anything() const { return hides_anything_; }
  /// With none, that of the battle's own variables.
  [[nodiscard]] const rules::UnitSight& of(std::optional<UnitId> unit) const;

  [[nodiscard]] bool sees(const Snapshot::Card& card) const;
  [[nodiscard]] bool knows_order(UnitId unit, std::string_view zone) const;
  /// `unit` has the variable, or owns the card that has it. `name` is its key or its shown name.
  [[nodiscard]] bool hides_variable(rules::On on, std::optional<UnitId> unit,
                                    std::string_view name) const;
  /// Whether the variable's value is a card's number, which differs from share to share.
  [[nodiscard]] bool holds_a_card(rules::On on, std::string_view name) const;

 private:
  [[nodiscard]] rules::Value zone_named(std::string_view name) const;

  const rules::Program* program_;
  Viewer viewer_;
  std::map<std::optional<UnitId>, rules::UnitSight> units_;
  bool hides_anything_ = false;
};

}  // namespace cardtree::share
