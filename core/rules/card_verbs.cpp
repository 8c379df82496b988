#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verbs.hpp"

namespace cardtree::rules {
namespace {

Value room_in(Machine& machine, Unit owner, Value zone) {
  const Zone& linked = machine.program->zones[zone];
  const Value held = machine.state.piles.size(machine.state.pile(owner, zone));
  if (linked.capacity >= 0) {
    return linked.capacity - held;
  }
  Frame frame;
  machine.prepare(frame, 0);
  speak_as(frame, owner, 0);
  return evaluate(*linked.limit, frame) - held;
}

/// The zone, or the first along its overflows that has room; else 0.
Value zone_with_room(Machine& machine, Unit owner, Value zone) {
  for (std::size_t hops = 0; zone != 0 && room_in(machine, owner, zone) <= 0; ++hops) {
    zone = hops < kMaxZones ? machine.program->zones[zone].overflow : 0;
  }
  return zone;
}

/// `others` is how many cards will share the pile with it.
Value depth_for(Machine& machine, Value depth, Value shuffled, Value others) {
  return shuffled != 0 ? machine.state.generators.shuffles.below(static_cast<unsigned>(others + 1))
                       : depth;
}

void shuffle_pile(Machine& machine, Unit owner, Value zone) {
  State& state = machine.state;
  const Value pile = state.pile(owner, zone);
  Generator dice = state.generators.shuffles;
  dice.shuffle(state.piles[pile]);
  state.generators.shuffles = dice;
  if (machine.recorder != nullptr && !machine.program->zones[zone].secret) {
    // Each in turn goes to the top, which leaves them in their new order.
    for (Value moved = 0; moved < state.piles.size(pile); ++moved) {
      move_card(machine, state.piles[pile].front(), owner, zone);
    }
  }
}

void shuffle(Machine& machine, Event& event, const Frame& /*caller*/) {
  shuffle_pile(machine, event[kTarget], event[kFirstParam]);
}

void reshuffle(Machine& machine, Event& event, const Frame& /*caller*/) {
  const Landmarks& known = machine.program->known;
  pour_zone(machine, event[kTarget], known.discard_pile, known.draw_pile);
  shuffle_pile(machine, event[kTarget], known.draw_pile);
}

void draw_card(Machine& machine, Event& event, const Frame& /*caller*/) {
  if (const Value zone = zone_with_room(machine, event[kTarget], machine.program->known.hand)) {
    move_card(machine, event[kFirstParam], event[kTarget], zone);
  }
}

/// Reshuffles if it must. False if there is no card to draw.
bool ready_draw_pile(Machine& machine, const Event& draw, const Frame& caller) {
  const Landmarks& known = machine.program->known;
  const State& state = machine.state;
  const Value pile = state.pile(draw[kTarget], known.draw_pile);
  if (state.piles.size(pile) == 0 &&
      state.piles.size(state.pile(draw[kTarget], known.discard_pile)) > 0) {
    Event refill = event_for(*known.reshuffle, draw[kSource], draw[kTarget]);
    perform(machine, refill, caller);
  }
  return state.piles.size(pile) > 0;
}

[[gnu::noinline]] void draw_one_by_one(Machine& machine, Event& event, const Frame& caller,
                                       Value left) {
  auto [amount, count, cards] = slots_of<3>(event);
  const Landmarks& known = machine.program->known;
  const State& state = machine.state;
  const Unit owner = event[kTarget];
  const List drawn = machine.allocate(left, place_of(event));
  for (; left > 0 && state.standing(owner) && room_in(machine, owner, known.hand) > 0 &&
         ready_draw_pile(machine, event, caller);
       --left) {
    machine.peeked = true;
    Event one = event_for(*known.draw_card, event[kSource], owner);
    one[kVia] = event[kVia];
    one[kFirstParam] = state.piles[state.pile(owner, known.draw_pile)].back();
    if (perform(machine, one, caller)) {
      machine.item(drawn, count++) = static_cast<std::int32_t>(one[kFirstParam]);
    }
  }
  cards = List{drawn.start, count}.pack();
}

/// Records each of the hand's newest cards as a `draw_card` of its own.
[[gnu::noinline]] void record_dealt(Machine& machine, const Event& draw,
                                    std::span<const Piles::Item> dealt) {
  const Landmarks& known = machine.program->known;
  Recorder& recorder = *machine.recorder;
  const Unit owner = draw[kTarget];
  Value place = machine.state.piles.size(machine.state.pile(owner, known.hand)) - std::ssize(dealt);
  for (const Card card : dealt) {
    recorder.open(*known.draw_card, nullptr, draw[kSource], owner, card);
    recorder.move(card, known.draw_pile, {owner, known.hand, place++});
    recorder.close();
  }
}

/// The top cards of the draw pile, where no rule hears of them and the hand has room.
void deal_to_hand(Machine& machine, const Event& draw, Value count) {
  const Landmarks& known = machine.program->known;
  State& state = machine.state;
  const Unit owner = draw[kTarget];
  const Value hand = state.pile(owner, known.hand);
  const auto dealt = state.piles.deal(state.pile(owner, known.draw_pile), hand, count);
  CardPlace* places = state.cards.data();
  const auto zone = static_cast<std::uint8_t>(known.hand);
  for (const Piles::Item card : dealt) {
    places[card].zone = zone;
  }
  if (machine.recorder != nullptr) [[unlikely]] {
    record_dealt(machine, draw, dealt);
  }
}

void draw(Machine& machine, Event& event, const Frame& caller) {
  auto [amount, count] = slots_of<2>(event);
  const Program& program = *machine.program;
  const Landmarks& known = program.known;
  State& state = machine.state;
  Value left = std::min(amount, state.cards.count());
  const bool wants_cards =
      event.action->aftermath != 0 || (event.call != nullptr && event.call->bound != 0);
  if (machine.pace == kWatched || wants_cards || !program.draws_in_bulk) {
    draw_one_by_one(machine, event, caller, left);
    return;
  }
  const Value pile = state.pile(event[kTarget], known.draw_pile);
  const Value hand = state.pile(event[kTarget], known.hand);
  machine.spend_steps(left, event.action->definition->where);
  left = std::min(left, program.zones[known.hand].capacity - state.piles.size(hand));
  while (left > 0 && (state.piles.size(pile) > 0 || ready_draw_pile(machine, event, caller))) {
    const Value run = std::min(left, state.piles.size(pile));
    deal_to_hand(machine, event, run);
    machine.spend_action(nullptr, run);
    machine.peeked = true;
    count += run;
    left -= run;
  }
}

void relocate(Machine& machine, Event& event, const Frame& /*caller*/) {
  auto [card, zone, depth, shuffled] = slots_of<4>(event);
  const State& state = machine.state;
  const Unit owner = event[kTarget] != 0 ? event[kTarget] : state.cards[card].owner;
  if ((depth | shuffled) == 0 && machine.program->zones[zone].limit == nullptr) {
    move_card(machine, card, owner, zone);
    return;
  }
  const bool stays = state.pile_of(card) == state.pile(owner, zone);
  if (const Value to = stays ? zone : zone_with_room(machine, owner, zone)) {
    const Value others = state.piles.size(state.pile(owner, to)) - (stays ? 1 : 0);
    move_card(machine, card, {owner, to, depth_for(machine, depth, shuffled, others)});
  }
}

/// Makes `count` cards where the event says, and lets `finish` complete each. The slots from
/// `count` to `shuffled` are the same for `create` and `copy`.
template <typename Finish>
List make_cards(Machine& machine, Event& event, Value def, Unit owner, Finish finish) {
  auto [subject, count, zone, depth, shuffled] = slots_of<5>(event);
  const Value wanted = zone != 0 ? zone : machine.program->cards[def].home_zone;
  List made = machine.allocate(std::min<Value>(count, kMaxCards + 1), place_of(event));
  const Value most = std::exchange(made.count, 0);
  while (made.count < most) {
    const Value to = zone_with_room(machine, owner, wanted);
    if (to == 0) {
      break;
    }
    const Value others = machine.state.piles.size(machine.state.pile(owner, to));
    const Card card = make_card(
        machine, def, {owner, to, depth_for(machine, depth, shuffled, others)}, place_of(event));
    finish(card);
    machine.item(made, made.count++) = static_cast<std::int32_t>(card);
  }
  return made;
}

void create(Machine& machine, Event& event, const Frame& /*caller*/) {
  auto [def, count, zone, depth, shuffled, level, card, cards] = slots_of<8>(event);
  const List made = make_cards(machine, event, def, event[kTarget],
                               [&, start = level](Card each) { start_card(machine, each, start); });
  card = made.count > 0 ? machine.item(made, made.count - 1) : 0;
  cards = made.pack();
}

void imitate(Machine& machine, Card copy, Card original) {
  const Program& program = *machine.program;
  const State& state = machine.state;
  for (Value place = 0, end = state.joints.count(); place < end; ++place) {
    if (state.joints[place].card == original) {
      join_card(machine, copy, state.joints[place].def);
    }
  }
  for (Value keyword = 1; keyword < program.keywords.count(); ++keyword) {
    set_keyword(machine, copy, keyword, state.has(original, program.keywords[keyword]));
  }
  for (const Variable& variable : program.variables) {
    if (variable.on == On::card) {
      set_variable(machine, variable, copy, state.card(original, variable.slot));
    }
  }
}

void copy(Machine& machine, Event& event, const Frame& /*caller*/) {
  auto [original, count, zone, depth, shuffled, last, cards] = slots_of<7>(event);
  const CardPlace place = machine.state.cards[original];
  const Unit owner = event[kTarget] != 0 ? event[kTarget] : place.owner;
  const List made = make_cards(machine, event, place.def, owner,
                               [&, from = original](Card each) { imitate(machine, each, from); });
  last = made.count > 0 ? machine.item(made, made.count - 1) : 0;
  cards = made.pack();
}

void upgrade(Machine& machine, Event& event, const Frame& /*caller*/) {
  auto [card, levels, permanent] = slots_of<3>(event);
  const Program& program = *machine.program;
  const State& state = machine.state;
  const Value most = program.cards[state.cards[card].def].max_level;
  set_variable(machine, program.variables[kLevelVariable], card,
               std::min(most, state.card(card, kLevel) + levels));
  if (permanent != 0) {
    set_variable(machine, program.variables[kKeptLevelVariable], card,
                 std::min(most, state.card(card, kKeptLevel) + levels));
  }
}

template <bool Has>
void mark(Machine& machine, Event& event, const Frame& /*caller*/) {
  auto [keyword, card] = slots_of<2>(event);
  set_keyword(machine, card, keyword, Has);
}

void join(Machine& machine, Event& event, const Frame& /*caller*/) {
  auto [def, card] = slots_of<2>(event);
  machine.spend_steps(machine.state.joints.count(), place_of(event));
  join_card(machine, card, def);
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
