#include "core/rules/draws.hpp"

#include "core/rules/fast_paths.hpp"

namespace cardtree::rules {
namespace {

/// Moves the top cards to a hand that has room, with no event for each.
template <Mode InMode>
[[gnu::always_inline]] inline void deal_to_hand(Interpreter& interpreter, Unit source, Unit owner,
                                                Value count) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  State& state = interpreter.state;
  CardPlace* places = state.cards.data();
  const auto hand = static_cast<std::uint8_t>(built_ins.hand);
  state.piles.deal(state.pile(owner, built_ins.draw_pile), state.pile(owner, hand), count,
                   [&](Card card) { places[card].zone = hand; });
  if (records<InMode>(interpreter)) {
    const std::span<const Card> held = state.piles[state.pile(owner, hand)];
    interpreter.recorder->draw_all(held.last(static_cast<std::size_t>(count)), source,
                                   {owner, hand, std::ssize(held) - count});
  }
  interpreter.spend_actions(nullptr, count);
  interpreter.peeked = true;
}

/// Deals as many of `most` cards as can be dealt at once, and counts them. Finding the hand's
/// room took `steps`; one by one, it would be found twice for each card.
Value deal_unheard(Interpreter& interpreter, const Event& draw, Value most, Value steps) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const State& state = interpreter.state;
  const Value count =
      std::min(most, state.piles.size(state.pile(draw.target(), built_ins.draw_pile)));
  interpreter.spend_steps(steps * (2 * count - 1), built_ins.draw_card->definition->where);
  deal_to_hand<Mode::full>(interpreter, draw.source(), draw.target(), count);
  return count;
}

[[gnu::noinline]] Value deal_with_reshuffles(const Frame& caller, Unit source, Unit owner,
                                             Value amount) {
  Interpreter& interpreter = *caller.interpreter;
  const State& state = interpreter.state;
  const Value pile = state.pile(owner, interpreter.program->built_ins.draw_pile);
  Value drawn = 0;
  while (drawn < amount && (state.piles.size(pile) > 0 || ready_draw_pile(caller, source, owner))) {
    const Value count = std::min(amount - drawn, state.piles.size(pile));
    deal_to_hand<Mode::full>(interpreter, source, owner, count);
    drawn += count;
  }
  return drawn;
}

}  // namespace

void shuffle_pile(Interpreter& interpreter, Unit owner, Value zone) {
  State& state = interpreter.state;
  const Value pile = state.pile(owner, zone);
  Generator dice = state.generators.shuffles;
  dice.shuffle(state.piles[pile]);
  state.generators.shuffles = dice;
  if (records(interpreter) && !interpreter.program->zones[zone].secret) {
    // Each in turn goes to the top, which leaves them in their new order.
    for (Value moved = 0; moved < state.piles.size(pile); ++moved) {
      move_card(interpreter, state.piles[pile].front(), owner, zone);
    }
  }
}

bool ready_draw_pile(const Frame& caller, Unit source, Unit owner) {
  Interpreter& interpreter = *caller.interpreter;
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const State& state = interpreter.state;
  const Value pile = state.pile(owner, built_ins.draw_pile);
  if (state.piles.size(pile) == 0 &&
      state.piles.size(state.pile(owner, built_ins.discard_pile)) > 0) {
    Event refill{*built_ins.reshuffle, source, owner};
    perform(interpreter, refill, caller);
  }
  return state.piles.size(pile) > 0;
}

template <Mode InMode>
Value draw_in_bulk(const Frame& caller, const Action& draw, Unit source, Unit owner, Value amount) {
  Interpreter& interpreter = *caller.interpreter;
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Value pile = state.pile(owner, program.built_ins.draw_pile);
  const Value hand = program.built_ins.hand;
  amount = std::min(amount, state.cards.count());
  interpreter.spend_steps(amount, draw.definition->where);
  amount =
      std::min(amount, program.zones[hand].capacity - state.piles.size(state.pile(owner, hand)));
  if (amount > 0 && amount <= state.piles.size(pile)) [[likely]] {
    deal_to_hand<InMode>(interpreter, source, owner, amount);
    return amount;
  }
  return deal_with_reshuffles(caller, source, owner, amount);
}

template Value draw_in_bulk<Mode::unrecorded>(const Frame&, const Action&, Unit, Unit, Value);
template Value draw_in_bulk<Mode::recorded>(const Frame&, const Action&, Unit, Unit, Value);

void verbs::draw(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Program& program = *interpreter.program;
  const BuiltIns& built_ins = program.built_ins;
  const State& state = interpreter.state;
  const Unit owner = event.target();
  const Value wanted = std::min(event[slot_of("draw.amount")], state.cards.count());
  const List drawn = interpreter.allocate(wanted, place_of(event));
  Value& count = event[slot_of("draw.count")];
  const auto can_deal = [&] {
    return interpreter.mode != Mode::full && program.zones[built_ins.hand].has_steady_limit &&
           is_quiet(interpreter, program.draw_card_rules);
  };
  for (Value left = wanted; left > 0 && state.standing(owner);) {
    const Value steps_left = interpreter.steps_left;
    const Value room = room_in(interpreter, owner, built_ins.hand);
    const bool is_ready = state.piles.size(state.pile(owner, built_ins.draw_pile)) > 0;
    if (room <= 0 || (!is_ready && !ready_draw_pile(caller, event.source(), owner))) {
      break;
    }
    // A rule that heard of a reshuffle may have changed the room.
    if (is_ready && can_deal()) {
      const Value dealt = deal_unheard(interpreter, event, std::min(left, room),
                                       steps_left - interpreter.steps_left);
      const auto hand = state.piles[state.pile(owner, built_ins.hand)];
      std::copy(hand.end() - dealt, hand.end(), &interpreter.item(drawn, count));
      count += dealt;
      left -= dealt;
      continue;
    }
    interpreter.peeked = true;
    Event one{*built_ins.draw_card, event.source(), owner};
    one[kVia] = event.via();
    one[slot_of("draw_card.card")] = state.piles[state.pile(owner, built_ins.draw_pile)].back();
    if (perform(interpreter, one, caller)) {
      interpreter.item(drawn, count++) = static_cast<std::int32_t>(one[slot_of("draw_card.card")]);
    }
    --left;
  }
  event[slot_of("draw.cards")] = List{drawn.start, count}.pack();
}

void verbs::draw_card(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (const Value zone =
          zone_with_room(interpreter, event.target(), interpreter.program->built_ins.hand)) {
    move_card(interpreter, event.card(slot_of("draw_card.card")), event.target(), zone);
  }
}

void verbs::reshuffle(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  pour_zone(interpreter, event.target(), built_ins.discard_pile, built_ins.draw_pile);
  shuffle_pile(interpreter, event.target(), built_ins.draw_pile);
}

void verbs::shuffle(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  shuffle_pile(interpreter, event.target(), event[slot_of("shuffle.zone")]);
}

}  // namespace cardtree::rules
