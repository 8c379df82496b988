#pragma once

#include "core/rules/state.hpp"

namespace cardtree::rules {

/// What one viewer sees of one unit and its cards.
struct UnitSight {
  /// The zones whose cards are hidden, and those whose order is known.
  Mask hidden_zones = 0;
  Mask ordered_zones = 0;
  std::vector<Value> hidden_variables{};
  bool hides_intent = false;

  [[nodiscard]] bool hides_variable(Value index) const {
    return std::ranges::count(hidden_variables, index) > 0;
  }
  [[nodiscard]] bool hides_cards_or_variables() const {
    return hidden_zones != 0 || !hidden_variables.empty();
  }
  /// Leaves only what both see.
  void narrow_to(const UnitSight& other);
};

/// What one viewer sees of a state. It is worked out from the state alone: nothing is remembered.
class Sight {
 public:
  Sight(const Program& program, const State& state, Viewer viewer);

  /// For no unit: the battle's variables, and what is seen of a unit that nobody owns.
  [[nodiscard]] const UnitSight& of(Unit unit) const { return units_[unit]; }
  [[nodiscard]] bool sees(Card card) const;
  /// The variable of the unit or card `which`, or of the battle.
  [[nodiscard]] bool sees_variable(Value index, Value which) const;
  /// Whether anything is hidden but the order of secret zones.
  [[nodiscard]] bool hides_anything() const;

 private:
  const Program& program_;
  const State& state_;
  Viewer viewer_;
  Array<UnitSight> units_;
};

/// A card, as far as it decides who sees it.
struct PlacedCard {
  const Definition* definition = nullptr;
  Value zone = 0;
  /// Its value of `Visibility::revealed`.
  Value revealed = 0;
};

bool is_seen(const Program& program, Viewer viewer, const UnitSight& owner, PlacedCard card);

/// Whether the options of a `choose` or `choose_one`, or their number, tell of something hidden.
bool asks_about_secrets(const Program& program, const Effect& effect);

/// Stands in for a verb that moves or shuffles cards, in a battle in which cards can be revealed.
VerbFunction run_and_end_reveals;

}  // namespace cardtree::rules
