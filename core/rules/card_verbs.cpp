#include "core/rules/changes.hpp"
#include "core/rules/levels.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// `others` is how many cards will share the pile with it.
Value depth_for(Interpreter& interpreter, Value depth, Value shuffled, Value others) {
  return shuffled != 0
             ? interpreter.state.generators.shuffles.below(static_cast<unsigned>(others + 1))
             : depth;
}

void shuffle_pile(Interpreter& interpreter, Unit owner, Value zone) {
  State& state = interpreter.state;
  const Value pile = state.pile(owner, zone);
  Generator dice = state.generators.shuffles;
  dice.shuffle(state.piles[pile]);
  state.generators.shuffles = dice;
  if (interpreter.recorder != nullptr && !interpreter.program->zones[zone].secret) {
    // Each in turn goes to the top, which leaves them in their new order.
    for (Value moved = 0; moved < state.piles.size(pile); ++moved) {
      move_card(interpreter, state.piles[pile].front(), owner, zone);
    }
  }
}

/// Reshuffles if it must. False if there is no card to draw.
bool ready_draw_pile(Interpreter& interpreter, const Event& draw, const Frame& caller) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const State& state = interpreter.state;
  const Value pile = state.pile(draw.target(), built_ins.draw_pile);
  if (state.piles.size(pile) == 0 &&
      state.piles.size(state.pile(draw.target(), built_ins.discard_pile)) > 0) {
    Event refill{*built_ins.reshuffle, draw.source(), draw.target()};
    perform(interpreter, refill, caller);
  }
  return state.piles.size(pile) > 0;
}

[[gnu::noinline]] void draw_one_by_one(Interpreter& interpreter, Event& event, const Frame& caller,
                                       Value left) {
  Value& count = event[slot_of("draw.count")];
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const State& state = interpreter.state;
  const Unit owner = event.target();
  const List drawn = interpreter.allocate(left, place_of(event));
  for (; left > 0 && state.standing(owner) && room_in(interpreter, owner, built_ins.hand) > 0 &&
         ready_draw_pile(interpreter, event, caller);
       --left) {
    interpreter.peeked = true;
    Event one{*built_ins.draw_card, event.source(), owner};
    one[kVia] = event.via();
    one[slot_of("draw_card.card")] = state.piles[state.pile(owner, built_ins.draw_pile)].back();
    if (perform(interpreter, one, caller)) {
      interpreter.item(drawn, count++) = static_cast<std::int32_t>(one[slot_of("draw_card.card")]);
    }
  }
  event[slot_of("draw.cards")] = List{drawn.start, count}.pack();
}

/// Records each of the hand's newest cards as a `draw_card` of its own.
[[gnu::noinline]] void record_dealt(Interpreter& interpreter, const Event& draw,
                                    std::span<const Card> dealt) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  Recorder& recorder = *interpreter.recorder;
  const Unit owner = draw.target();
  Value place = interpreter.state.piles.size(interpreter.state.pile(owner, built_ins.hand)) -
                std::ssize(dealt);
  for (const Card card : dealt) {
    recorder.open(*built_ins.draw_card, nullptr, draw.source(), owner, card);
    recorder.move(card, built_ins.draw_pile, {owner, built_ins.hand, place++});
    recorder.close();
  }
}

/// The fast path of `draw`: moves the top cards to a hand that has room, with no event for each.
void deal_to_hand(Interpreter& interpreter, const Event& draw, Value count) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  State& state = interpreter.state;
  const Unit owner = draw.target();
  const Value hand = state.pile(owner, built_ins.hand);
  const auto dealt = state.piles.deal(state.pile(owner, built_ins.draw_pile), hand, count);
  CardPlace* places = state.cards.data();
  const auto zone = static_cast<std::uint8_t>(built_ins.hand);
  for (const Card card : dealt) {
    places[card].zone = zone;
  }
  if (interpreter.recorder != nullptr) [[unlikely]] {
    record_dealt(interpreter, draw, dealt);
  }
}

static_assert(slot_of("create.count") == slot_of("copy.count") &&
              slot_of("create.shuffled") == slot_of("copy.shuffled"));

/// Makes the cards of a `create` or a `copy`, and lets `finish` complete each.
template <typename Finish>
List make_cards(Interpreter& interpreter, Event& event, Value def, Unit owner, Finish finish) {
  const Value count = event[slot_of("create.count")];
  const Value zone = event[slot_of("create.zone")];
  const Value depth = event[slot_of("create.depth")];
  const Value shuffled = event[slot_of("create.shuffled")];
  const Value wanted = zone != 0 ? zone : interpreter.program->cards[def].home_zone;
  List made = interpreter.allocate(std::min<Value>(count, kMaxCards + 1), place_of(event));
  const Value most = std::exchange(made.count, 0);
  while (made.count < most) {
    const Value to = zone_with_room(interpreter, owner, wanted);
    if (to == 0) {
      break;
    }
    const Value others = interpreter.state.piles.size(interpreter.state.pile(owner, to));
    const Card card =
        make_card(interpreter, def, {owner, to, depth_for(interpreter, depth, shuffled, others)},
                  place_of(event));
    finish(card);
    interpreter.item(made, made.count++) = static_cast<std::int32_t>(card);
  }
  return made;
}

/// Gives a new copy all that its original has gained.
void imitate(Interpreter& interpreter, Card copy, Card original) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  for (Value place = 0, end = state.joined_cards.count(); place < end; ++place) {
    if (state.joined_cards[place].card == original) {
      join_card(interpreter, copy, state.joined_cards[place].def);
    }
  }
  for (Value keyword = 1; keyword < program.keywords.count(); ++keyword) {
    set_keyword(interpreter, copy, keyword, state.has(original, program.keywords[keyword]));
  }
  for (const Variable& variable : program.variables) {
    if (variable.on == On::card && &variable != &program.variables[program.run_built_ins.in_deck]) {
      set_variable(interpreter, variable, copy, state.card(original, variable.slot));
    }
  }
}

/// In a run, notes a change that the card is to keep: a permanent one, or any between battles.
void keep_if_lasting(State& state, const LastingChange& change, bool is_permanent) {
  if (!state.run || (state.in_battle() && !is_permanent)) {
    return;
  }
  const auto is_keyword = [](const LastingChange& each) {
    return each.is != LastingChange::Is::joined;
  };
  std::erase_if(state.run->lasting, [&](const LastingChange& old) {
    return is_keyword(change) && is_keyword(old) && old.card == change.card &&
           old.index == change.index;
  });
  state.run->lasting.push_back(change);
}

void mark(Interpreter& interpreter, const Event& event, LastingChange::Is is) {
  const Card card = event.card(slot_of("grant.card"));
  const Value keyword = event[slot_of("grant.keyword")];
  set_keyword(interpreter, card, keyword, is == LastingChange::Is::granted);
  keep_if_lasting(interpreter.state, {card, is, static_cast<std::uint16_t>(keyword)},
                  event[slot_of("grant.permanent")] != 0);
}

}  // namespace

void verbs::draw(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Program& program = *interpreter.program;
  const BuiltIns& built_ins = program.built_ins;
  State& state = interpreter.state;
  Value left = std::min(event[slot_of("draw.amount")], state.cards.count());
  const bool wants_cards =
      event.action->heard_after != 0 || (event.call != nullptr && event.call->bound != 0);
  if (interpreter.mode == Mode::full || wants_cards || !program.draws_in_bulk) {
    draw_one_by_one(interpreter, event, caller, left);
    return;
  }
  const Value pile = state.pile(event.target(), built_ins.draw_pile);
  const Value hand = state.pile(event.target(), built_ins.hand);
  interpreter.spend_steps(left, event.action->definition->where);
  left = std::min(left, program.zones[built_ins.hand].capacity - state.piles.size(hand));
  while (left > 0 && (state.piles.size(pile) > 0 || ready_draw_pile(interpreter, event, caller))) {
    const Value run = std::min(left, state.piles.size(pile));
    deal_to_hand(interpreter, event, run);
    interpreter.spend_actions(nullptr, run);
    interpreter.peeked = true;
    event[slot_of("draw.count")] += run;
    left -= run;
  }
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

void verbs::move_to_zone(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Card card = event.card(slot_of("move_card.card"));
  const Value zone = event[slot_of("move_card.zone")];
  const Value depth = event[slot_of("move_card.depth")];
  const Value shuffled = event[slot_of("move_card.shuffled")];
  const State& state = interpreter.state;
  const Unit owner = event.target() != kNoUnit ? event.target() : state.cards[card].owner;
  if ((depth | shuffled) == 0 && interpreter.program->zones[zone].limit == nullptr) {
    move_card(interpreter, card, owner, zone);
    return;
  }
  const bool stays = state.pile_of(card) == state.pile(owner, zone);
  if (const Value to = stays ? zone : zone_with_room(interpreter, owner, zone)) {
    const Value others = state.piles.size(state.pile(owner, to)) - (stays ? 1 : 0);
    move_card(interpreter, card, {owner, to, depth_for(interpreter, depth, shuffled, others)});
  }
}

void verbs::create(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Value level = event[slot_of("create.level")];
  const List made =
      make_cards(interpreter, event, event[slot_of("create.card_def")], event.target(),
                 [&](Card each) { start_card(interpreter, each, level); });
  event[slot_of("create.card")] = made.count > 0 ? interpreter.item(made, made.count - 1) : 0;
  event[slot_of("create.cards")] = made.pack();
}

void verbs::copy(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Card original = event.card(slot_of("copy.card"));
  const CardPlace place = interpreter.state.cards[original];
  const Unit owner = event.target() != kNoUnit ? event.target() : place.owner;
  const List made = make_cards(interpreter, event, place.def, owner,
                               [&](Card each) { imitate(interpreter, each, original); });
  event[slot_of("copy.made")] = made.count > 0 ? interpreter.item(made, made.count - 1) : 0;
  event[slot_of("copy.cards")] = made.pack();
}

void verbs::upgrade(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Card card = event.card(slot_of("upgrade.card"));
  const Value levels = event[slot_of("upgrade.levels")];
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Value most = program.cards[state.cards[card].def].max_level;
  set_level(interpreter, card, std::min(most, state.card(card, kLevel) + levels));
  if (event[slot_of("upgrade.permanent")] != 0 || !state.in_battle()) {
    set_variable(interpreter, program.variables[kKeptLevelVariable], card,
                 std::min(most, state.card(card, kKeptLevel) + levels));
  }
}

void verbs::grant(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  mark(interpreter, event, LastingChange::Is::granted);
}

void verbs::revoke(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  mark(interpreter, event, LastingChange::Is::revoked);
}

void verbs::join(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  interpreter.spend_steps(interpreter.state.joined_cards.count(), place_of(event));
  const Card card = event.card(slot_of("join.card"));
  const Value def = event[slot_of("join.card_def")];
  join_card(interpreter, card, def);
  keep_if_lasting(interpreter.state,
                  {card, LastingChange::Is::joined, static_cast<std::uint16_t>(def)}, false);
}

}  // namespace cardtree::rules
