#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verbs.hpp"

namespace cardtree::rules {
namespace {

Value room_in(Interpreter& interpreter, Unit owner, Value zone) {
  const Zone& linked = interpreter.program->zones[zone];
  const Value held = interpreter.state.piles.size(interpreter.state.pile(owner, zone));
  if (linked.capacity >= 0) {
    return linked.capacity - held;
  }
  Frame frame;
  interpreter.prepare(frame, 0);
  speak_as(frame, owner, 0);
  return evaluate(*linked.limit, frame) - held;
}

/// The zone, or the first along its overflows that has room; else 0.
Value zone_with_room(Interpreter& interpreter, Unit owner, Value zone) {
  for (std::size_t hops = 0; zone != 0 && room_in(interpreter, owner, zone) <= 0; ++hops) {
    zone = hops < kMaxZones ? interpreter.program->zones[zone].overflow : 0;
  }
  return zone;
}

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

void shuffle(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  shuffle_pile(interpreter, event[kTarget], event[kFirstParam]);
}

void reshuffle(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  pour_zone(interpreter, event[kTarget], built_ins.discard_pile, built_ins.draw_pile);
  shuffle_pile(interpreter, event[kTarget], built_ins.draw_pile);
}

void draw_card(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (const Value zone =
          zone_with_room(interpreter, event[kTarget], interpreter.program->built_ins.hand)) {
    move_card(interpreter, event[kFirstParam], event[kTarget], zone);
  }
}

/// Reshuffles if it must. False if there is no card to draw.
bool ready_draw_pile(Interpreter& interpreter, const Event& draw, const Frame& caller) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const State& state = interpreter.state;
  const Value pile = state.pile(draw[kTarget], built_ins.draw_pile);
  if (state.piles.size(pile) == 0 &&
      state.piles.size(state.pile(draw[kTarget], built_ins.discard_pile)) > 0) {
    Event refill = event_for(*built_ins.reshuffle, draw[kSource], draw[kTarget]);
    perform(interpreter, refill, caller);
  }
  return state.piles.size(pile) > 0;
}

[[gnu::noinline]] void draw_one_by_one(Interpreter& interpreter, Event& event, const Frame& caller,
                                       Value left) {
  auto [amount, count, cards] = slots_of<3>(event);
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const State& state = interpreter.state;
  const Unit owner = event[kTarget];
  const List drawn = interpreter.allocate(left, place_of(event));
  for (; left > 0 && state.standing(owner) && room_in(interpreter, owner, built_ins.hand) > 0 &&
         ready_draw_pile(interpreter, event, caller);
       --left) {
    interpreter.peeked = true;
    Event one = event_for(*built_ins.draw_card, event[kSource], owner);
    one[kVia] = event[kVia];
    one[kFirstParam] = state.piles[state.pile(owner, built_ins.draw_pile)].back();
    if (perform(interpreter, one, caller)) {
      interpreter.item(drawn, count++) = static_cast<std::int32_t>(one[kFirstParam]);
    }
  }
  cards = List{drawn.start, count}.pack();
}

/// Records each of the hand's newest cards as a `draw_card` of its own.
[[gnu::noinline]] void record_dealt(Interpreter& interpreter, const Event& draw,
                                    std::span<const Piles::Item> dealt) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  Recorder& recorder = *interpreter.recorder;
  const Unit owner = draw[kTarget];
  Value place = interpreter.state.piles.size(interpreter.state.pile(owner, built_ins.hand)) -
                std::ssize(dealt);
  for (const Card card : dealt) {
    recorder.open(*built_ins.draw_card, nullptr, draw[kSource], owner, card);
    recorder.move(card, built_ins.draw_pile, {owner, built_ins.hand, place++});
    recorder.close();
  }
}

/// The top cards of the draw pile, where no rule hears of them and the hand has room.
void deal_to_hand(Interpreter& interpreter, const Event& draw, Value count) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  State& state = interpreter.state;
  const Unit owner = draw[kTarget];
  const Value hand = state.pile(owner, built_ins.hand);
  const auto dealt = state.piles.deal(state.pile(owner, built_ins.draw_pile), hand, count);
  CardPlace* places = state.cards.data();
  const auto zone = static_cast<std::uint8_t>(built_ins.hand);
  for (const Piles::Item card : dealt) {
    places[card].zone = zone;
  }
  if (interpreter.recorder != nullptr) [[unlikely]] {
    record_dealt(interpreter, draw, dealt);
  }
}

void draw(Interpreter& interpreter, Event& event, const Frame& caller) {
  auto [amount, count] = slots_of<2>(event);
  const Program& program = *interpreter.program;
  const BuiltIns& built_ins = program.built_ins;
  State& state = interpreter.state;
  Value left = std::min(amount, state.cards.count());
  const bool wants_cards =
      event.action->aftermath != 0 || (event.call != nullptr && event.call->bound != 0);
  if (interpreter.pace == kWatched || wants_cards || !program.draws_in_bulk) {
    draw_one_by_one(interpreter, event, caller, left);
    return;
  }
  const Value pile = state.pile(event[kTarget], built_ins.draw_pile);
  const Value hand = state.pile(event[kTarget], built_ins.hand);
  interpreter.spend_steps(left, event.action->definition->where);
  left = std::min(left, program.zones[built_ins.hand].capacity - state.piles.size(hand));
  while (left > 0 && (state.piles.size(pile) > 0 || ready_draw_pile(interpreter, event, caller))) {
    const Value run = std::min(left, state.piles.size(pile));
    deal_to_hand(interpreter, event, run);
    interpreter.spend_action(nullptr, run);
    interpreter.peeked = true;
    count += run;
    left -= run;
  }
}

void relocate(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [card, zone, depth, shuffled] = slots_of<4>(event);
  const State& state = interpreter.state;
  const Unit owner = event[kTarget] != 0 ? event[kTarget] : state.cards[card].owner;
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

/// Makes `count` cards where the event says, and lets `finish` complete each. The slots from
/// `count` to `shuffled` are the same for `create` and `copy`.
template <typename Finish>
List make_cards(Interpreter& interpreter, Event& event, Value def, Unit owner, Finish finish) {
  auto [subject, count, zone, depth, shuffled] = slots_of<5>(event);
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

void create(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [def, count, zone, depth, shuffled, level, card, cards] = slots_of<8>(event);
  const List made =
      make_cards(interpreter, event, def, event[kTarget],
                 [&, start = level](Card each) { start_card(interpreter, each, start); });
  card = made.count > 0 ? interpreter.item(made, made.count - 1) : 0;
  cards = made.pack();
}

void imitate(Interpreter& interpreter, Card copy, Card original) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  for (Value place = 0, end = state.joints.count(); place < end; ++place) {
    if (state.joints[place].card == original) {
      join_card(interpreter, copy, state.joints[place].def);
    }
  }
  for (Value keyword = 1; keyword < program.keywords.count(); ++keyword) {
    set_keyword(interpreter, copy, keyword, state.has(original, program.keywords[keyword]));
  }
  for (const Variable& variable : program.variables) {
    if (variable.on == On::card) {
      set_variable(interpreter, variable, copy, state.card(original, variable.slot));
    }
  }
}

void copy(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [original, count, zone, depth, shuffled, last, cards] = slots_of<7>(event);
  const CardPlace place = interpreter.state.cards[original];
  const Unit owner = event[kTarget] != 0 ? event[kTarget] : place.owner;
  const List made =
      make_cards(interpreter, event, place.def, owner,
                 [&, from = original](Card each) { imitate(interpreter, each, from); });
  last = made.count > 0 ? interpreter.item(made, made.count - 1) : 0;
  cards = made.pack();
}

void upgrade(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [card, levels, permanent] = slots_of<3>(event);
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Value most = program.cards[state.cards[card].def].max_level;
  set_variable(interpreter, program.variables[kLevelVariable], card,
               std::min(most, state.card(card, kLevel) + levels));
  if (permanent != 0) {
    set_variable(interpreter, program.variables[kKeptLevelVariable], card,
                 std::min(most, state.card(card, kKeptLevel) + levels));
  }
}

template <bool Has>
void mark(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [keyword, card] = slots_of<2>(event);
  set_keyword(interpreter, card, keyword, Has);
}

void join(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [def, card] = slots_of<2>(event);
  interpreter.spend_steps(interpreter.state.joints.count(), place_of(event));
  join_card(interpreter, card, def);
}

}  // namespace

std::span<const NamedVerb> card_verbs() {
  static constexpr NamedVerb kVerbs[] = {
      {"draw", draw},       {"draw_card", draw_card}, {"reshuffle", reshuffle},
      {"shuffle", shuffle}, {"move_card", relocate},  {"create", create},
      {"copy", copy},       {"upgrade", upgrade},     {"grant", mark<true>},
      {"join", join},       {"revoke", mark<false>},
  };
  return kVerbs;
}

}  // namespace cardtree::rules
