#include "core/rules/changes.hpp"
#include "core/rules/runs.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

Card make_at_level(Interpreter& interpreter, const Event& event, Value def, Value zone,
                   Value level) {
  const Card card = make_card(interpreter, def, {event.target(), zone}, place_of(event));
  start_card(interpreter, card, level);
  return card;
}

void set_deck_owner(Interpreter& interpreter, Card card, Unit hero) {
  const Program& program = *interpreter.program;
  set_variable(interpreter, program.variables[program.run_built_ins.in_deck], card, hero);
}

}  // namespace

void mark_decks(Interpreter& interpreter, Value zone) {
  const State& state = interpreter.state;
  for (Card card = kFirstCard; card < as_card(state.cards.count()); ++card) {
    const CardPlace place = state.cards[card];
    set_deck_owner(interpreter, card, place.zone == zone ? place.owner : kNoUnit);
  }
}

void verbs::gain_card(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  const Value def = event[slot_of("gain_card.card_def")];
  const bool is_card = program.cards[def].definition->section == Section::cards;
  const Value zone =
      is_card ? program.run_built_ins.deck
              : zone_with_room(interpreter, event.target(), program.cards[def].home_zone);
  if (zone != 0) {
    event[slot_of("gain_card.card")] =
        make_at_level(interpreter, event, def, zone, event[slot_of("gain_card.level")]);
    if (std::optional<RunState>& run = interpreter.state.run) {
      RunLog::Offers& offers = run->log.offers_of(def);
      ++offers.taken;
      offers.taken_at_first |= offers.offered == 1;
    }
  }
}

void verbs::remove_card(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Card card = event.card(slot_of("remove_card.card"));
  set_deck_owner(interpreter, card, kNoUnit);
  move_card(interpreter, card, interpreter.state.cards[card].owner,
            interpreter.program->run_built_ins.removed);
}

void verbs::offer(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  event[slot_of("offer.card")] =
      make_at_level(interpreter, event, event[slot_of("offer.card_def")],
                    interpreter.program->run_built_ins.offers, event[slot_of("offer.level")]);
  if (std::optional<RunState>& run = interpreter.state.run) {
    ++run->log.offers_of(event[slot_of("offer.card_def")]).offered;
  }
}

}  // namespace cardtree::rules
