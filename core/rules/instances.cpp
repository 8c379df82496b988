#include "core/rules/instances.hpp"

#include "core/rules/changes.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

bool is_live_instance(const Interpreter& interpreter, Card card, Unit unit, const Status& status) {
  const CardPlace place = interpreter.state.cards[card];
  return place.def == status.instance_card && place.owner == unit &&
         place.zone == interpreter.program->built_ins.status_instances;
}

Value instance_stacks(const Interpreter& interpreter, Card card, const Status& status) {
  return interpreter.state.cell(interpreter.program->variables[status.instance_stacks], card);
}

/// Keeps the unit's sum in step, and puts the instance away at 0.
void set_instance_stacks(Interpreter& interpreter, Card card, const Status& status, Value stacks,
                         const Location& where) {
  const Program& program = *interpreter.program;
  const Unit unit = interpreter.state.cards[card].owner;
  stacks = std::clamp<Value>(stacks, 0, status.max);
  const Value others =
      interpreter.state.unit(unit, status.slot) - instance_stacks(interpreter, card, status);
  set_stacks(interpreter, unit, status, checked(others + stacks, where));
  set_variable(interpreter, program.variables[status.instance_stacks], card, stacks);
  if (stacks == 0) {
    move_card(interpreter, card, unit, program.built_ins.spent_instances);
  }
}

/// The instance whose own rule asked for the event, if the event is aimed at its unit; else none.
Card asking_instance(const Event& event, const Frame& caller) {
  const bool names_itself = event.call != nullptr && event.call->names_own_instance;
  return names_itself && caller.owner() == event.target() ? caller.self() : kNoCard;
}

/// Takes stacks from one instance, or with none named from the oldest on.
void take_instance_stacks(Interpreter& interpreter, const Event& event, const Status& status,
                          Card only, Value stacks) {
  const State& state = interpreter.state;
  const auto pile =
      state.piles[state.pile(event.target(), interpreter.program->built_ins.status_instances)];
  interpreter.spend_steps(std::ssize(pile), place_of(event));
  // A copy, since a spent instance leaves the pile.
  for (const Card card : std::vector<Card>{pile.begin(), pile.end()}) {
    if (stacks > 0 && (only == kNoCard || card == only) &&
        is_live_instance(interpreter, card, event.target(), status)) {
      const Value held = instance_stacks(interpreter, card, status);
      set_instance_stacks(interpreter, card, status, held - stacks, place_of(event));
      stacks -= held;
    }
  }
}

}  // namespace

void add_instance(Interpreter& interpreter, Unit unit, const Status& status, Value stacks,
                  const Location& where) {
  if (std::min(stacks, status.max) > 0) {
    const Card card = make_card(interpreter, status.instance_card,
                                {unit, interpreter.program->built_ins.status_instances}, where);
    set_instance_stacks(interpreter, card, status, stacks, where);
  }
}

void apply_with_instances(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Status& status = interpreter.program->statuses[event[slot_of("apply.status")]];
  if (status.instance_card == 0) {
    verbs::apply_status(interpreter, event, caller);
    return;
  }
  const Unit unit = event.target();
  const Value stacks = event[slot_of("apply.stacks")];
  const Card own = asking_instance(event, caller);
  event[slot_of("apply.before")] = interpreter.state.unit(unit, status.slot);
  if (stacks < 0) {
    take_instance_stacks(interpreter, event, status, own, -stacks);
  } else if (is_live_instance(interpreter, own, unit, status)) {
    set_instance_stacks(interpreter, own, status,
                        instance_stacks(interpreter, own, status) + stacks, place_of(event));
  } else {
    add_instance(interpreter, unit, status, stacks, place_of(event));
  }
  event[slot_of("apply.after")] = interpreter.state.unit(unit, status.slot);
}

void remove_with_instances(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Status& status = interpreter.program->statuses[event[slot_of("remove.status")]];
  if (status.instance_card == 0) {
    verbs::remove_status(interpreter, event, caller);
    return;
  }
  const Value before = interpreter.state.unit(event.target(), status.slot);
  take_instance_stacks(interpreter, event, status, asking_instance(event, caller),
                       event[slot_of("remove.stacks")]);
  event[slot_of("remove.removed")] = before - interpreter.state.unit(event.target(), status.slot);
}

}  // namespace cardtree::rules
