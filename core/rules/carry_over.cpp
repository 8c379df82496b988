#include "core/rules/changes.hpp"
#include "core/rules/runs.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/setup.hpp"

namespace cardtree::rules {
namespace {

/// Copies what lasts from the state that a battle left into an empty one.
class CarryOver {
 public:
  CarryOver(Interpreter& interpreter, const State& old)
      : interpreter_(interpreter),
        program_(*interpreter.program),
        state_(interpreter.state),
        old_(old),
        new_cards_(interpreter.reserve(old.cards.count())) {}

  void copy_all() {
    for (const Unit hero : UnitsIn{first_heroes(program_)}) {
      copy_hero(hero);
    }
    interpreter_.item(new_cards_, kNoCard) = kNoCard;
    for (Card card = kFirstCard; card < as_card(old_.cards.count()); ++card) {
      interpreter_.item(new_cards_, card) = copy_card(card);
    }
    for (const Value index : program_.run_variables) {
      copy_variable(program_.variables[index]);
    }
    Array<LastingChange>& lasting = state_.run->lasting;
    for (LastingChange& change : lasting) {
      change.card = now(change.card);
    }
    std::erase_if(lasting, [](const LastingChange& change) { return change.card == kNoCard; });
    for (const LastingChange& change : lasting) {
      change.is == LastingChange::Is::joined ? join_card(interpreter_, change.card, change.index)
                                             : set_keyword(interpreter_, change.card, change.index,
                                                           change.is == LastingChange::Is::granted);
    }
  }

 private:
  /// None for a card that does not last.
  Card now(Card old) { return as_card(interpreter_.item(new_cards_, old)); }

  void copy_hero(Unit hero) {
    const Value max_hp = old_.unit(hero, kMaxHp);
    [[maybe_unused]] const Unit again =
        start_unit(interpreter_, old_.unit(hero, kUnitDef), kHeroSide, state_.rows[0].size, max_hp,
                   program_.setup.where());
    assert(again == hero && "the run's heroes are the first units");
    state_.seats |= old_.seats & bit(hero);
    state_.unit(hero, kBaseMaxHp) = static_cast<std::int32_t>(old_.unit(hero, kBaseMaxHp));
    set_unit_slot(interpreter_, hero, kHp, std::max<Value>(1, old_.unit(hero, kHp)));
  }

  Card copy_card(Card card) {
    const CardPlace place = old_.cards[card];
    const CardDef& def = program_.cards[place.def];
    Destination to{place.owner, place.zone};
    if (def.definition->section != Section::cards) {
      to.owner = place.zone == def.home_zone ? to.owner : kNoUnit;
    } else {
      to = {deck_owner(program_, old_, card), program_.run_built_ins.deck};
    }
    if (!has_bit(first_heroes(program_), to.owner)) {
      return kNoCard;
    }
    const Card copy = make_card(interpreter_, place.def, to, def.definition->where);
    start_card(interpreter_, copy, old_.card(card, kKeptLevel));
    return copy;
  }

  void copy_variable(const Variable& variable) {
    const auto copy = [&](Value from, Value to) {
      Value value = old_.cell(variable, from);
      if (variable.type == Kind::card) {
        value = now(as_card(value));
      } else if (variable.type == Kind::unit && !has_bit(first_heroes(program_), value)) {
        value = kNoUnit;
      }
      if (value != state_.cell(variable, to)) {
        set_variable(interpreter_, variable, to, value);
      }
    };
    if (variable.on == On::battle) {
      copy(0, 0);
    } else if (variable.on == On::unit) {
      for (const Unit hero : UnitsIn{first_heroes(program_)}) {
        copy(hero, hero);
      }
    } else if (&variable != &program_.variables[program_.run_built_ins.in_deck]) {
      for (Card card = kFirstCard; card < as_card(old_.cards.count()); ++card) {
        if (now(card) != kNoCard) {
          copy(card, now(card));
        }
      }
    }
  }

  Interpreter& interpreter_;
  const Program& program_;
  State& state_;
  const State& old_;
  /// By a card's old number.
  List new_cards_;
};

}  // namespace

void keep_what_lasts(Interpreter& interpreter) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  if (!interpreter.last_battle) {
    interpreter.last_battle = std::make_unique<State>();
  }
  State& old = *interpreter.last_battle;
  std::swap(state, old);
  state.reset(program);
  state.generators = old.generators;
  std::swap(state.run, old.run);
  state.run->battle = 0;
  state.run->log.turns += old.turn;
  state.run->log.plays += old.cards_played;
  hold_run_rules(program, state);
  set_scene(interpreter, "clear", nullptr);
  if (interpreter.recorder != nullptr) {
    record_defaults(interpreter, On::battle, 0);
  }
  set_initial_values(interpreter, program.initial_values, kNoUnit, kNoCard);
  CarryOver{interpreter, old}.copy_all();
}

}  // namespace cardtree::rules
