#include "core/rules/sight.hpp"

#include <fmt/core.h>

#include "core/rules/changes.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

// `Visibility::revealed` has one bit for everyone, and then one for each seat.
constexpr Value kToEveryone = 1;
constexpr int kMostSeatsRevealedTo = 30;

Value reveal_bit(int seat) { return seat < kMostSeatsRevealedTo ? Value{2} << seat : 0; }

bool holds(const Program& program, const State& state, const SightRule& rule, Unit unit) {
  switch (rule.held_by) {
    case SightRule::HeldBy::battle:
      return rule.holder == 0 || (state.run && state.run->battle == rule.holder);
    case SightRule::HeldBy::unit:
      return state.unit(unit, kUnitDef) == rule.holder;
    case SightRule::HeldBy::status:
      return state.unit(unit, program.statuses[rule.holder].slot) != 0;
    case SightRule::HeldBy::relic:
      break;
  }
  return std::ranges::any_of(state.piles[state.pile(unit, program.built_ins.relics)],
                             [&](Card card) { return state.cards[card].def == rule.holder; });
}

/// Works out what the seat that is the unit `eyes` sees. A spectator has none.
class Onlooker {
 public:
  Onlooker(const Program& program, const State& state, Unit eyes)
      : program_(program), visibility_(program.visibility), state_(state), eyes_(eyes) {
    for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
      for (const SightRule& rule : visibility_.grants) {
        if (owns(unit) && state.standing(unit) && holds(program, state, rule, unit)) {
          granted_.emplace_back(rule.secret, units_reached(rule.whose, unit));
        }
      }
    }
  }

  [[nodiscard]] UnitSight sight_of(Unit unit) const {
    UnitSight sight;
    Mask shown_orders = 0;
    for (Value place = 0; place < visibility_.secrets.count(); ++place) {
      const Secret& secret = visibility_.secrets[place];
      const bool is_visible = is_granted(place, unit) || admits(audience_of(place, unit), unit);
      if (secret.is == Secret::Is::order) {
        shown_orders |= is_visible ? bit(secret.index) : 0;
      } else if (secret.is == Secret::Is::cards) {
        sight.hidden_zones |= is_visible ? 0 : bit(secret.index);
      } else if (secret.is == Secret::Is::intent) {
        sight.hides_intent = !is_visible;
      } else if (!is_visible &&
                 (unit == kNoUnit || program_.variables[secret.index].on != On::battle)) {
        sight.hidden_variables.push_back(secret.index);
      }
    }
    // Whoever knows the order of a pile knows its cards.
    sight.hidden_zones &= ~shown_orders;
    sight.ordered_zones = shown_orders;
    for (Value zone = 1; zone < state_.zone_count; ++zone) {
      sight.ordered_zones |= program_.zones[zone].secret ? 0 : bit(zone) & ~sight.hidden_zones;
    }
    return sight;
  }

 private:
  [[nodiscard]] bool owns(Unit unit) const {
    return eyes_ != kNoUnit && commander_of(program_, state_, unit) == eyes_;
  }

  [[nodiscard]] Mask units_reached(SightRule::Whose whose, Unit holder) const {
    // A party's seat is in no row.
    const Mask enemies = state_.rows[1].members;
    const Mask allies = (state_.is_enemy(holder) ? enemies : ~enemies) & ~kNobody;
    switch (whose) {
      case SightRule::Whose::owner:
        return bit(holder) | bit(eyes_);
      case SightRule::Whose::allies:
        return allies;
      case SightRule::Whose::enemies:
        return ~allies & ~kNobody;
      case SightRule::Whose::units:
        break;
    }
    return kEveryone;
  }

  [[nodiscard]] bool is_granted(Value secret, Unit unit) const {
    return std::ranges::any_of(granted_, [&](const std::pair<Value, Mask>& grant) {
      return grant.first == secret && has_bit(grant.second, unit);
    });
  }

  [[nodiscard]] Audience audience_of(Value place, Unit unit) const {
    const Secret& secret = visibility_.secrets[place];
    std::optional<Audience> audience = secret.audience;
    for (const SightRule& rule : visibility_.limits) {
      if (rule.secret == place && holds(program_, state_, rule, unit)) {
        audience = rule.audience;
      }
    }
    if (audience) {
      return *audience;
    }
    const auto hand = std::ranges::find_if(visibility_.secrets, [&](const Secret& each) {
      return each.is == Secret::Is::cards && each.index == program_.built_ins.hand;
    });
    return hand == visibility_.secrets.end() || &*hand == &secret
               ? Audience::everyone
               : audience_of(hand - visibility_.secrets.begin(), unit);
  }

  [[nodiscard]] bool admits(Audience audience, Unit unit) const {
    if (audience == Audience::side) {
      return eyes_ != kNoUnit && unit != kNoUnit && state_.is_enemy(unit) == state_.is_enemy(eyes_);
    }
    return audience == Audience::everyone || (audience == Audience::owner && owns(unit));
  }

  const Program& program_;
  const Visibility& visibility_;
  const State& state_;
  Unit eyes_;
  /// A secret, and the units of which it is seen.
  std::vector<std::pair<Value, Mask>> granted_;
};

bool reads_secret(const Program& program, const Secret& secret, const Expr& expr) {
  const Immediate immediate = expr.operation.row().immediate;
  if (secret.is == Secret::Is::cards) {
    return immediate == Immediate::zone && expr.value == secret.index &&
           expr.operation != Opcode::zone_count;
  }
  if (secret.is != Secret::Is::variable) {
    return false;
  }
  constexpr std::array kSlotOf{Immediate::unit_slot, Immediate::card_slot, Immediate::battle_slot};
  const Variable& variable = program.variables[secret.index];
  return immediate == kSlotOf.at(static_cast<std::size_t>(variable.on)) &&
         expr.value == variable.slot;
}

bool reads_secrets(const Program& program, const Expr* expr) {
  const auto in_operand = [&](const Expr* operand) { return reads_secrets(program, operand); };
  return expr != nullptr &&
         (std::ranges::any_of(
              program.visibility.secrets,
              [&](const Secret& secret) { return reads_secret(program, secret, *expr); }) ||
          std::ranges::any_of(std::array{expr->first, expr->second, expr->third}, in_operand) ||
          std::ranges::any_of(expr->items, in_operand));
}

}  // namespace

void UnitSight::narrow_to(const UnitSight& other) {
  hidden_zones |= other.hidden_zones;
  ordered_zones &= other.ordered_zones;
  hides_intent = hides_intent || other.hides_intent;
  for (const Value index : other.hidden_variables) {
    if (!hides_variable(index)) {
      hidden_variables.push_back(index);
    }
  }
}

Sight::Sight(const Program& program, const State& state, Viewer viewer)
    : program_(program), state_(state), viewer_(viewer) {
  const Onlooker onlooker{program, state, seat_unit(state, viewer.seat.value_or(-1))};
  units_.reserve(static_cast<std::size_t>(state.unit_count));
  for (Value unit = 0; unit < state.unit_count; ++unit) {
    units_.push_back(onlooker.sight_of(as_unit(unit)));
  }
}

bool Sight::sees(Card card) const {
  const CardPlace place = state_.cards[card];
  const Value revealed = program_.visibility.revealed;
  return is_seen(program_, viewer_, of(place.owner),
                 {program_.cards[place.def].definition, place.zone,
                  revealed != 0 ? state_.cell(program_.variables[revealed], card) : 0});
}

bool Sight::sees_variable(Value index, Value which) const {
  const On on = program_.variables[index].on;
  if (on == On::card) {
    return !of(state_.cards[which].owner).hides_variable(index);
  }
  return !of(on == On::unit ? as_unit(which) : kNoUnit).hides_variable(index);
}

bool Sight::hides_anything() const {
  const auto is_battles = [&](Value index) { return program_.variables[index].on == On::battle; };
  return std::ranges::any_of(units_.front().hidden_variables, is_battles) ||
         std::any_of(units_.begin() + 1, units_.end(), [](const UnitSight& unit) {
           return unit.hides_cards_or_variables() || unit.hides_intent;
         });
}

bool is_seen(const Program& program, Viewer viewer, const UnitSight& owner, PlacedCard card) {
  if (card.zone == 0) {
    // It was forgotten with its owner, from whatever zone.
    return false;
  }
  if ((card.revealed & (kToEveryone | (viewer.seat >= 0 ? reveal_bit(*viewer.seat) : 0))) != 0) {
    return true;
  }
  const bool is_face_down = card.zone == program.built_ins.in_play &&
                            card.definition->body["face_down"].boolean().value_or(false);
  return !has_bit(owner.hidden_zones, is_face_down ? program.built_ins.hand : card.zone);
}

bool asks_about_secrets(const Program& program, const Effect& effect) {
  // Everyone can count the cards of a whole zone, or of its top.
  const auto is_uncounted = [&](const Expr* list) {
    return list != nullptr && list->operation != Opcode::zone_cards &&
           list->operation != Opcode::zone_top_many && reads_secrets(program, list);
  };
  return is_uncounted(effect.subject) || reads_secrets(program, effect.question.min) ||
         reads_secrets(program, effect.question.max) ||
         std::ranges::any_of(effect.branches, [&](const Branch& branch) {
           return is_uncounted(branch.items) || reads_secrets(program, branch.test) ||
                  (branch.test != nullptr && reads_secrets(program, branch.items));
         });
}

void verbs::reveal(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Variable& revealed = program.variables[program.visibility.revealed];
  const Card card = event.card(slot_of("reveal.card"));
  Value viewers = event.target() == kNoUnit ? kToEveryone : 0;
  if (const Unit eyes = commander_of(program, state, event.target()); eyes != kNoUnit) {
    viewers = reveal_bit(seat_number(state, eyes));
    if (viewers == 0) {
      fail(place_of(event), fmt::format("a card can be revealed to one of the first {} seats alone",
                                        kMostSeatsRevealedTo));
    }
  }
  set_variable(interpreter, revealed, card, state.cell(revealed, card) | viewers);
}

void run_and_end_reveals(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Variable& revealed = program.variables[program.visibility.revealed];
  const Verb* verb = event.action->verb;
  verb->run(interpreter, event, caller);
  if (verb != verb_row("shuffle") && verb != verb_row("reshuffle")) {
    set_variable(interpreter, revealed, event.card(kFirstParam), 0);
    return;
  }
  const Value zone =
      verb == verb_row("shuffle") ? event[slot_of("shuffle.zone")] : program.built_ins.draw_pile;
  // By number, since the order of the pile must not show.
  for (Card card = kFirstCard; card < as_card(state.cards.count()); ++card) {
    if (state.pile_of(card) == state.pile(event.target(), zone)) {
      set_variable(interpreter, revealed, card, 0);
    }
  }
}

}  // namespace cardtree::rules
