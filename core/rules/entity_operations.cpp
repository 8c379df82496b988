#include "core/rules/levels.hpp"
#include "core/rules/modifiers.hpp"

namespace cardtree::rules::op {
namespace {

Value subject(const Expr& expr, Frame& frame) { return evaluate(*expr.first, frame); }
Unit the_unit(const Expr& expr, Frame& frame) { return as_unit(subject(expr, frame)); }
Card the_card(const Expr& expr, Frame& frame) { return as_card(subject(expr, frame)); }
const Program& program_of(const Frame& frame) { return *frame.interpreter->program; }

const CardDef& subject_def(const Expr& expr, Frame& frame) {
  return program_of(frame).cards[subject(expr, frame)];
}

/// The members of a set, in the order of these rows.
Value list_units(std::span<const Row> rows, Mask members, const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  List list = interpreter.allocate(interpreter.state.unit_count, expr.where);
  std::int32_t* first = &interpreter.item(list, 0);
  std::int32_t* next = first;
  for (const Row& row : rows) {
    for (const Unit unit : row.all()) {
      if (has_bit(members, unit)) {
        *next++ = unit;
      }
    }
  }
  list.count = next - first;
  return list.pack();
}

/// How many standing units are ahead of it. One that has fallen keeps the gap where it stood.
Value place_of_unit(const State& state, Unit unit) {
  Value ahead_of_it = 0;
  for (const Unit other : state.allies_of(unit).all()) {
    if (other == unit || unit == kNoUnit) {
      break;
    }
    ahead_of_it += state.standing(other) ? 1 : 0;
  }
  return ahead_of_it;
}

/// The standing allies from `behind` places back to `ahead` places forward, without the unit.
Mask reach(const State& state, Unit unit, Value ahead, Value behind) {
  const Value own = place_of_unit(state, unit);
  Mask reached = 0;
  Value place = 0;
  for (const Unit other : state.allies_of(unit).all()) {
    if (other != unit && unit != kNoUnit && state.standing(other)) {
      reached |= place >= own - ahead && place < own + behind ? bit(other) : 0;
      ++place;
    }
  }
  return reached;
}

Value only_member(Mask units) { return units == 0 ? kNoUnit : first_unit(units); }

std::span<const Card> pile_read(const Expr& expr, Frame& frame) {
  const Unit owner = the_unit(expr, frame);
  return frame.state->piles[frame.state->pile(owner, expr.value)];
}

/// The same, for reading its order.
std::span<const Card> pile_peeked(const Expr& expr, Frame& frame) {
  frame.interpreter->peeked |= program_of(frame).zones[expr.value].secret;
  return pile_read(expr, frame);
}

}  // namespace

Value unit_slot(const Expr& expr, Frame& frame) {
  return frame.state->unit(the_unit(expr, frame), static_cast<Slot>(expr.value));
}

Value local_unit_slot(const Expr& expr, Frame& frame) {
  return frame.state->unit(frame.unit(expr.local), static_cast<Slot>(expr.value));
}

Value card_slot(const Expr& expr, Frame& frame) {
  return frame.state->card(the_card(expr, frame), static_cast<Slot>(expr.value));
}

Value local_card_slot(const Expr& expr, Frame& frame) {
  return frame.state->card(frame.card(expr.local), static_cast<Slot>(expr.value));
}

// The history only grows, so the live one serves a frozen state's past events too.
Value past_slot(const Expr& expr, Frame& frame) {
  const Value past = subject(expr, frame);
  return frame.interpreter->state.history[past].slots[static_cast<std::size_t>(expr.value)];
}

Value past_turn(const Expr& expr, Frame& frame) {
  return frame.interpreter->state.history[subject(expr, frame)].turn;
}

Value standing(const Expr& expr, Frame& frame) {
  return frame.state->standing(the_unit(expr, frame));
}

Value unit_identity(const Expr& expr, Frame& frame) {
  return program_of(frame).units[frame.state->unit(the_unit(expr, frame), kUnitDef)].identity;
}

Value unit_has(const Expr& expr, Frame& frame) {
  return program_of(frame).units[frame.state->unit(the_unit(expr, frame), kUnitDef)].has(
      expr.value);
}

Value stacks_of(const Expr& expr, Frame& frame) {
  const Unit unit = the_unit(expr, frame);
  return frame.state->unit(unit, program_of(frame).statuses[evaluate(*expr.second, frame)].slot);
}

Value statuses_of(const Expr& expr, Frame& frame) {
  const Program& program = program_of(frame);
  const Unit unit = the_unit(expr, frame);
  List list = frame.interpreter->allocate(program.statuses.count(), expr.where);
  list.count = 0;
  for (const Value status : program.statuses_in_order) {
    if (frame.state->unit(unit, program.statuses[status].slot) != 0) {
      frame.interpreter->item(list, list.count++) = static_cast<std::int32_t>(status);
    }
  }
  return list.pack();
}

Value intends(const Expr& expr, Frame& frame) {
  const Unit unit = the_unit(expr, frame);
  const Value action = evaluate(*expr.second, frame);
  const UnitDef& def = program_of(frame).units[frame.state->unit(unit, kUnitDef)];
  const Move* move = def.find_move(frame.state->unit(unit, kIntent));
  return move != nullptr && std::ranges::count(move->actions, action) > 0;
}

Value place(const Expr& expr, Frame& frame) {
  return place_of_unit(*frame.state, the_unit(expr, frame));
}

Value allies(const Expr& expr, Frame& frame) {
  const Row& row = frame.state->allies_of(the_unit(expr, frame));
  return list_units({&row, 1}, ~frame.state->fallen, expr, frame);
}

Value enemies(const Expr& expr, Frame& frame) {
  const Row& row = frame.state->enemies_of(the_unit(expr, frame));
  return list_units({&row, 1}, ~frame.state->fallen, expr, frame);
}

Value all_units(const Expr& expr, Frame& frame) {
  return list_units(frame.state->rows, ~frame.state->fallen, expr, frame);
}

Value fallen_units(const Expr& expr, Frame& frame) {
  const State& state = *frame.state;
  Mask members = state.fallen;
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    members &= state.unit(unit, kGone) != 0 ? ~bit(unit) : members;
  }
  return list_units(state.rows, members, expr, frame);
}

Value ahead(const Expr& expr, Frame& frame) {
  return only_member(reach(*frame.state, the_unit(expr, frame), 1, 0));
}

Value behind(const Expr& expr, Frame& frame) {
  return only_member(reach(*frame.state, the_unit(expr, frame), 0, 1));
}

Value within(const Expr& expr, Frame& frame) {
  const Unit unit = the_unit(expr, frame);
  const Value distance = evaluate(*expr.second, frame);
  return list_units(frame.state->rows, reach(*frame.state, unit, distance, distance), expr, frame);
}

namespace {

Value derived(const Expr& expr, Frame& frame, Unit unit, Card card) {
  Interpreter& interpreter = *frame.interpreter;
  const Action& value = *interpreter.program->actions[expr.value];
  const Nesting nesting{interpreter, &value.definition->body};
  interpreter.spend_steps(1, expr.where);
  Frame own;
  own.interpreter = &interpreter;
  own.state = frame.state;
  set_context(own, unit, card);
  return derive(interpreter, *frame.state, value, unit, card, evaluate(*value.outputs[0], own));
}

}  // namespace

Value unit_value(const Expr& expr, Frame& frame) {
  const Unit unit = the_unit(expr, frame);
  return unit != kNoUnit ? derived(expr, frame, unit, kNoCard) : 0;
}

Value value_if_any(const Expr& expr, Frame& frame) {
  return frame[expr.local] != 0 ? expr.value : 0;
}

Value card_value(const Expr& expr, Frame& frame) {
  const Card card = the_card(expr, frame);
  return card != kNoCard ? derived(expr, frame, frame.state->cards[card].owner, card) : 0;
}

Value card_def(const Expr& expr, Frame& frame) {
  return frame.state->cards[the_card(expr, frame)].def;
}

Value card_type(const Expr& expr, Frame& frame) {
  return program_of(frame).cards[card_def(expr, frame)].type;
}

Value local_card_is_of_type(const Expr& expr, Frame& frame) {
  return program_of(frame).cards[frame.state->cards[frame[expr.local]].def].type == expr.value;
}

Value event_card_is_of_type(const Expr& expr, Frame& frame) {
  const Card card = frame.event->card(expr.local);
  return program_of(frame).cards[frame.state->cards[card].def].type == expr.value;
}

Value local_card_has(const Expr& expr, Frame& frame) {
  return frame.state->has(frame.card(expr.local), program_of(frame).keywords[expr.value]);
}

Value zone_cards_with(const Expr& expr, Frame& frame) {
  const auto cards = pile_read(expr, frame);
  const Keyword& keyword = program_of(frame).keywords[expr.second->value];
  const bool wanted = expr.third == nullptr;
  List list = frame.interpreter->allocate(std::ssize(cards), expr.where);
  std::int32_t* first = &frame.interpreter->item(list, 0);
  const auto fits = [&](Card card) { return frame.state->has(card, keyword) == wanted; };
  list.count = std::ranges::copy_if(cards, first, fits).out - first;
  return list.pack();
}

Value card_owner(const Expr& expr, Frame& frame) {
  return frame.state->cards[the_card(expr, frame)].owner;
}

Value card_zone(const Expr& expr, Frame& frame) {
  return frame.state->cards[the_card(expr, frame)].zone;
}

Value card_has(const Expr& expr, Frame& frame) {
  return frame.state->has(the_card(expr, frame), program_of(frame).keywords[expr.value]);
}

Value card_cost(const Expr& expr, Frame& frame) {
  const Card card = the_card(expr, frame);
  return card != kNoCard ? cost_of(*frame.interpreter, *frame.state, card) : 0;
}

Value card_base_cost(const Expr& expr, Frame& frame) {
  return base_cost_of(*frame.interpreter, *frame.state, the_card(expr, frame));
}

Value card_playable(const Expr& expr, Frame& frame) {
  const Card card = the_card(expr, frame);
  return card != kNoCard && is_permitted(*frame.interpreter, *frame.state, card);
}

Value card_targeted(const Expr& expr, Frame& frame) {
  return target_kind(program_of(frame), *frame.state, the_card(expr, frame)) !=
         CardDef::Target::none;
}

Value card_upgradable(const Expr& expr, Frame& frame) {
  const Card card = the_card(expr, frame);
  return frame.state->card(card, kLevel) <
         program_of(frame).cards[frame.state->cards[card].def].max_level;
}

Value def_type(const Expr& expr, Frame& frame) { return subject_def(expr, frame).type; }

/// What a new copy would cost its reader.
Value def_cost(const Expr& expr, Frame& frame) {
  const CardDef& def = subject_def(expr, frame);
  if (def.cost == nullptr) {
    return def.base_cost;
  }
  const Nesting nesting{*frame.interpreter, &def.definition->body};
  frame.interpreter->spend_steps(1, expr.where);
  Frame own;
  own.interpreter = frame.interpreter;
  own.state = frame.state;
  set_context(own, frame.source(), kNoCard);
  return evaluate(*def.cost, own);
}

Value def_targeted(const Expr& expr, Frame& frame) {
  const CardDef& def = subject_def(expr, frame);
  return def.target != CardDef::Target::none || !def.targets.empty();
}

Value card_def_has(const Expr& expr, Frame& frame) {
  return subject_def(expr, frame).has(expr.value);
}

Value unit_def_has(const Expr& expr, Frame& frame) {
  return program_of(frame).units[subject(expr, frame)].has(expr.value);
}

Value status_has(const Expr& expr, Frame& frame) {
  return program_of(frame).statuses[subject(expr, frame)].has(expr.value);
}

Value zone_cards(const Expr& expr, Frame& frame) {
  const auto cards = pile_read(expr, frame);
  const List list = frame.interpreter->allocate(std::ssize(cards), expr.where);
  const std::span<std::int32_t> items{frame.interpreter->lists.data() + list.start, cards.size()};
  std::ranges::copy(cards, items.begin());
  if (program_of(frame).zones[expr.value].secret) {
    std::ranges::sort(items);
  }
  return list.pack();
}

Value zone_count(const Expr& expr, Frame& frame) { return std::ssize(pile_read(expr, frame)); }

Value zone_top(const Expr& expr, Frame& frame) {
  const auto cards = pile_peeked(expr, frame);
  return cards.empty() ? 0 : cards.back();
}

Value zone_top_many(const Expr& expr, Frame& frame) {
  const auto cards = pile_peeked(expr, frame);
  const Value wanted = std::clamp<Value>(evaluate(*expr.second, frame), 0, std::ssize(cards));
  const List list = frame.interpreter->allocate(wanted, expr.where);
  std::copy_n(cards.rbegin(), wanted, frame.interpreter->lists.data() + list.start);
  return list.pack();
}

Value zone_bottom(const Expr& expr, Frame& frame) {
  const auto cards = pile_peeked(expr, frame);
  return cards.empty() ? 0 : cards.front();
}

}  // namespace cardtree::rules::op
