#pragma once

#include <map>
#include <set>
#include <tuple>

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// Stands in a frame's slot for a value that is not known. No expression gives it, and an
/// expression that reads it must not be evaluated.
inline constexpr Value kUnknown = INT64_MIN;

/// What a rehearsal has come upon that hangs on a roll, a secret or a choice not yet made.
class Unknowns {
 public:
  /// Whether the expression gives the same whatever those turn out to be. Null is known.
  bool knows(const Expr* expr, Frame& frame) const;
  /// False if a modifier that applies to the event reads something unknown.
  bool knows_modifiers_of(Interpreter& interpreter, const State& state, const Event& event) const;
  /// The slots of the call's event that would not be known. Its source and target count too.
  Mask slots_of(const Call& call, Frame& frame) const;
  [[nodiscard]] bool knows_cell(On on, Value which, Slot slot) const;
  [[nodiscard]] bool knows_card(Card card) const { return !cards_.contains(card); }
  [[nodiscard]] bool has_cards() const { return !cards_.empty(); }

  /// With `kEveryHolder`, that slot of every unit or card.
  void forget_cell(On on, Value which, Slot slot) { cells_.emplace(on, which, slot); }
  void learn_cell(On on, Value which, Slot slot) { cells_.erase({on, which, slot}); }
  static constexpr Value kEveryHolder = -1;
  /// Any of these cards may be any other. They can still be counted and moved.
  void forget_cards(std::span<const Card> cards) { cards_.insert(cards.begin(), cards.end()); }
  /// Forgets what a viewer's share hides. Nothing, if the state is whole.
  void forget_hidden(const Program& program, const State& state);
  /// Forgets how many cards each pile has.
  void forget_zones(const Program& program);
  /// Forgets what the event's verb would write. `slots` are those of its own that are unknown.
  void forget_work_of(const Interpreter& interpreter, const Event& event, Mask slots);
  /// Forgets the locals that these effects might set, and with `variables` the variables too.
  void forget_work_of(const Block& effects, Frame& frame, bool variables);

  /// The unknown slots of the call's latest event.
  void set_event_slots(const Call& call, Mask slots);
  [[nodiscard]] Mask event_slots(const Call* call) const;

 private:
  bool knows_operand(const Expr* operand, Frame& frame) const;
  bool knows_items(const Expr& expr, Frame& frame) const;
  bool knows_read(const Expr& expr, Frame& frame) const;
  bool knows_derived(const Expr& expr, Frame& frame) const;

  std::set<std::tuple<On, Value, Slot>> cells_;
  std::set<Card> cards_;
  /// The zones whose cards cannot even be counted.
  Mask zones_ = 0;
  std::map<const Call*, Mask> events_;
  /// The actions with an event in the history that is not fully known.
  std::set<const Action*> past_;
};

}  // namespace cardtree::rules
