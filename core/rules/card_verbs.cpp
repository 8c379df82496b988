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
  const bool has_limit = interpreter.program->zones[wanted].limit != nullptr;
  const Value most = std::exchange(made.count, 0);
  while (made.count < most) {
    const Value to = has_limit ? zone_with_room(interpreter, owner, wanted) : wanted;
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
