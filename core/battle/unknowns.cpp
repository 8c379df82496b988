#include "core/battle/unknowns.hpp"

#include <algorithm>

#include "core/rules/adjustments.hpp"
#include "core/rules/calls.hpp"
#include "core/rules/listeners.hpp"
#include "core/rules/sight.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// Whether the operation works `second` out for each item of `first`.
bool visits_items(const Expr& expr) {
  return expr.operation.row().local == LocalUse::frame && expr.first != nullptr &&
         expr.first->type.is_list && expr.second != nullptr;
}

}  // namespace

bool Unknowns::knows(const Expr* expr, Frame& frame) const {
  if (expr == nullptr) {
    return true;
  }
  // Only the operands that would be worked out count.
  if (expr->operation == Opcode::conditional) {
    return knows(expr->first, frame) &&
           knows(evaluate(*expr->first, frame) != 0 ? expr->second : expr->third, frame);
  }
  if (expr->operation == Opcode::logical_and || expr->operation == Opcode::logical_or) {
    return knows(expr->first, frame) &&
           ((evaluate(*expr->first, frame) != 0) == (expr->operation == Opcode::logical_or) ||
            knows(expr->second, frame));
  }
  if (expr->operation == Opcode::zone_cards_with) {
    return knows(expr->first, frame) && knows_read(*expr, frame);
  }
  if (visits_items(*expr)) {
    return knows(expr->first, frame) && knows_items(*expr, frame);
  }
  if (expr->operation.row().local == LocalUse::frame && frame[expr->local] == kUnknown) {
    return false;
  }
  return knows_operand(expr->first, frame) && knows_operand(expr->second, frame) &&
         knows_operand(expr->third, frame) &&
         std::ranges::all_of(expr->items, [&](const Expr* item) { return knows(item, frame); }) &&
         knows_read(*expr, frame);
}

/// An unknown card may be passed on, but nothing may be asked of it.
bool Unknowns::knows_operand(const Expr* operand, Frame& frame) const {
  return knows(operand, frame) &&
         (operand == nullptr || !has_cards() || operand->type != Type{Kind::card} ||
          knows_card(as_card(evaluate(*operand, frame))));
}

bool Unknowns::knows_items(const Expr& expr, Frame& frame) const {
  Interpreter& interpreter = *frame.interpreter;
  const List items = List::unpack(evaluate(*expr.first, frame));
  interpreter.spend_steps(items.count, expr.where);
  for (Value place = 0; place < items.count; ++place) {
    frame[expr.local] = interpreter.item(items, place);
    if (!knows(expr.second, frame)) {
      return false;
    }
    const bool stops_early = expr.operation == Opcode::any || expr.operation == Opcode::all;
    if (stops_early && (evaluate(*expr.second, frame) != 0) == (expr.operation == Opcode::any)) {
      break;
    }
  }
  return true;
}

/// What the operation itself reads, once its operands are known.
bool Unknowns::knows_read(const Expr& expr, Frame& frame) const {
  const Program& program = *frame.interpreter->program;
  const auto first = [&] { return evaluate(*expr.first, frame); };
  const auto slot = static_cast<Slot>(expr.value);
  const auto knows_event = [&](Slot read) {
    return !has_bit(event_slots(frame.event->call), read);
  };
  switch (expr.operation.opcode()) {
    case Opcode::roll:
      return first() >= evaluate(*expr.second, frame);
    case Opcode::random_item:
      return List::unpack(first()).count <= 1;
    case Opcode::sample:
      return evaluate(*expr.second, frame) <= 0 || List::unpack(first()).count <= 1;
    case Opcode::zone_top:
    case Opcode::zone_top_many:
    case Opcode::zone_bottom:
      return !program.zones[expr.value].secret && !has_bit(zones_, expr.value);
    case Opcode::zone_cards:
    case Opcode::zone_count:
      return !has_bit(zones_, expr.value);
    case Opcode::zone_cards_with:
      return !has_bit(zones_, expr.value) &&
             std::ranges::all_of(
                 frame.state->piles[frame.state->pile(as_unit(first()), expr.value)],
                 [&](Card card) { return knows_card(card); });
    case Opcode::local_card_has:
    case Opcode::local_card_is_of_type:
      return knows_card(frame.card(expr.local));
    case Opcode::local_card_slot:
      return knows_card(frame.card(expr.local)) && knows_cell(On::card, frame[expr.local], slot);
    case Opcode::card_slot:
      return cells_.empty() || knows_cell(On::card, first(), slot);
    case Opcode::local_unit_slot:
      return knows_cell(On::unit, frame[expr.local], slot);
    case Opcode::unit_slot:
      return cells_.empty() || knows_cell(On::unit, first(), slot);
    case Opcode::battle_slot:
      return knows_cell(On::battle, 0, slot);
    case Opcode::stacks_of:
      return knows_cell(On::unit, first(), program.statuses[evaluate(*expr.second, frame)].slot);
    case Opcode::intends:
      return knows_cell(On::unit, first(), kIntent);
    case Opcode::unit_value:
    case Opcode::card_value:
      return (cells_.empty() && !has_cards() && zones_ == 0) || knows_derived(expr, frame);
    case Opcode::status_multiplier:
      return knows_modifiers_of(*frame.interpreter, *frame.state, multiplier_event(expr, frame));
    case Opcode::event_slot:
      return knows_event(slot);
    case Opcode::event_slot_is:
      return knows_event(expr.local);
    case Opcode::event_card_is_of_type:
      return knows_event(expr.local) && knows_card(frame.event->card(expr.local));
    case Opcode::past_slot:
      return !past_.contains(expr.first->type.action);
    default:
      return true;
  }
}

bool Unknowns::knows_derived(const Expr& expr, Frame& frame) const {
  const Value holder = evaluate(*expr.first, frame);
  if (holder == 0) {
    return true;
  }
  const Action& value = *frame.interpreter->program->actions[expr.value];
  const Nesting nesting{*frame.interpreter, &value.definition->body};
  const Card card = expr.operation == Opcode::card_value ? as_card(holder) : kNoCard;
  Frame own;
  frame.interpreter->prepare(own, 0);
  set_context(own, card != kNoCard ? frame.state->cards[card].owner : as_unit(holder), card);
  return knows(value.outputs[0], own);
}

bool Unknowns::knows_modifiers_of(Interpreter& interpreter, const State& state,
                                  const Event& event) const {
  const Nesting nesting{interpreter, &event.action->definition->body};
  bool is_known = true;
  Frame frame;
  interpreter.prepare(frame, 0);
  frame.state = &state;
  frame.event = &event;
  for_each_listener(event.action->modifiers, frame, [&](const Rule& rule, Holder holder) {
    holder.enter(frame, rule);
    is_known = is_known && knows(rule.operand, frame) &&
               (!has_cards() || knows(rule.filter.condition, frame));
  });
  return is_known;
}

Mask Unknowns::slots_of(const Call& call, Frame& frame) const {
  Mask slots = 0;
  if (!knows(call.from, frame)) {
    slots |= bit(kSource) | (call.aims_at_source && call.to == nullptr ? bit(kTarget) : 0);
  }
  if (call.to != nullptr ? !knows(call.to, frame)
                         : !call.aims_at_nobody() && frame[call.target_slot] == kUnknown) {
    slots |= bit(kTarget);
  }
  slots |= knows(call.cards, frame) ? 0 : bit(kFirstParam);
  for (const Call::Argument& argument : call.arguments) {
    slots |= knows(argument.value, frame) ? 0 : bit(argument.slot);
  }
  return slots;
}

bool Unknowns::knows_cell(On on, Value which, Slot slot) const {
  return cells_.empty() ||
         (!cells_.contains({on, which, slot}) && !cells_.contains({on, kEveryHolder, slot}));
}

void Unknowns::forget_work_of(const Interpreter& interpreter, const Event& event, Mask slots) {
  const Program& program = *interpreter.program;
  const Verb* verb = event.action->verb;
  if (verb == nullptr) {
    return;
  }
  // What falls on one of several units, or is one of several things, reaches each only by chance.
  // That is left out, and what it might have changed stands.
  const bool knows_what = !has_bit(slots, kFirstParam);
  const auto forget = [&](Slot slot) {
    if (event.target() != kNoUnit) {
      forget_cell(On::unit, event.target(), slot);
    }
  };
  if (verb->hit != Hit::none || verb == verb_row("heal")) {
    forget(kHp);
  }
  if (verb == verb_row("block") ||
      (verb->hit == Hit::meets_block && interpreter.state.unit(event.target(), kBlock) > 0)) {
    forget(kBlock);
  } else if ((verb == verb_row("apply") || verb == verb_row("remove")) && knows_what) {
    forget(program.statuses[event[kFirstParam]].slot);
  } else if (verb->assigns) {
    const Variable& variable = program.variables[event[kFirstParam]];
    const Value holder = event[variable.on == On::card ? slot_of("set.card") : kTarget];
    forget_cell(variable.on, variable.on == On::battle ? 0 : holder, variable.slot);
  } else if (verb == verb_row("create") && event[slot_of("create.zone")] != 0) {
    zones_ |= bit(event[slot_of("create.zone")]);
  } else if (verb == verb_row("create") || verb == verb_row("copy") || verb == verb_row("draw") ||
             verb == verb_row("draw_card") || verb == verb_row("move_card")) {
    forget_zones(program);
  }
}

void Unknowns::forget_hidden(const Program& program, const State& state) {
  if (!state.viewer) {
    return;
  }
  const Sight sight{program, state, *state.viewer};
  for (Card card = kFirstCard; card < as_card(state.cards.count()); ++card) {
    if (state.cards[card].def == program.visibility.hidden_card) {
      cards_.insert(card);
    }
  }
  for (const Secret& secret : program.visibility.secrets) {
    const bool is_intent = secret.is == Secret::Is::intent;
    if (!is_intent && secret.is != Secret::Is::variable) {
      continue;
    }
    const Variable& variable = program.variables[is_intent ? Value{kIntent} : secret.index];
    for_each_holder(state, variable, [&](Value which) {
      if (is_intent ? sight.of(as_unit(which)).hides_intent
                    : !sight.sees_variable(secret.index, which)) {
        forget_cell(variable.on, variable.on == On::battle ? 0 : which, variable.slot);
      }
    });
  }
}

void Unknowns::forget_zones(const Program& program) {
  zones_ |= ~(bit(program.built_ins.relics) | bit(program.built_ins.potions));
}

void Unknowns::forget_work_of(const Block& effects, Frame& frame, bool variables) {
  for (const Effect& effect : effects) {
    const Call& call = effect.call;
    if (effect.form == Effect::Form::let || effect.form == Effect::Form::choose) {
      frame[effect.local] = kUnknown;
    } else if (effect.is_call() && call.bound != 0) {
      std::fill_n(&frame[call.bound], call.action().slots.size(), kUnknown);
    }
    if (variables && effect.is_call() && call.action().verb != nullptr &&
        call.action().verb->assigns) {
      const Variable& variable = frame.interpreter->program->variables[call.prototype[kFirstParam]];
      forget_cell(variable.on, kEveryHolder, variable.slot);
    }
    forget_work_of(effect.body, frame, variables);
    forget_work_of(effect.otherwise, frame, variables);
    for (const Branch& branch : effect.branches) {
      forget_work_of(branch.effects, frame, variables);
    }
  }
}

void Unknowns::set_event_slots(const Call& call, Mask slots) {
  if (slots == 0) {
    events_.erase(&call);
    return;
  }
  events_[&call] = slots;
  past_.insert(&call.action());
}

Mask Unknowns::event_slots(const Call* call) const {
  const auto found = events_.find(call);
  return found == events_.end() ? 0 : found->second;
}

}  // namespace cardtree::rules
