#include "core/rules/adjustments.hpp"

#include "core/rules/calls.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

constexpr Value kHundredPercent = 100;

/// The index of the first action that the effects name, or 0.
Value first_action_in(const Block& effects) {
  for (const Effect& effect : effects) {
    const Value found =
        effect.is_call() ? effect.call.action().index : first_action_in(effect.body);
    if (found != 0) {
      return found;
    }
  }
  return 0;
}

Fraction written_percent(const Expr& multiplier, Frame& frame) {
  const Value written = evaluate(*multiplier.first, frame);
  const Fraction factor = multiplier.first->type.kind == Kind::fraction ? unpack_fraction(written)
                                                                        : Fraction{written, 1};
  return {factor.numerator * kHundredPercent, factor.denominator};
}

}  // namespace

bool is_adjustable(const Program& program, const Effect& repeat) {
  return program.built_ins.repeat != nullptr &&
         (repeat.home == nullptr || repeat.home->pack->id != "std");
}

Event repeat_event(const Effect& repeat, const Frame& frame, Value times) {
  // In a preview, a target that is yet to be rolled is no unit's number.
  const bool has_target = frame[kTarget] >= 0 && frame[kTarget] < frame.state->unit_count;
  Event event{*frame.interpreter->program->built_ins.repeat, frame.source(),
              has_target ? frame.target() : kNoUnit};
  event[kVia] = frame[kVia];
  event[slot_of("repeat.times")] = std::max<Value>(times, 0);
  event[slot_of("repeat.of")] = first_action_in(repeat.body);
  return event;
}

Value rounds_of(const Effect& repeat, Frame& frame, std::vector<Derivation>* derivations) {
  Interpreter& interpreter = *frame.interpreter;
  const Value written = evaluate_amount(*repeat.subject, frame);
  if (!is_adjustable(*interpreter.program, repeat)) {
    return written;
  }
  Event event = repeat_event(repeat, frame, written);
  modify(interpreter, frame.frozen != nullptr ? *frame.frozen : interpreter.state, event,
         derivations);
  return event[slot_of("repeat.times")];
}

Event multiplier_event(const Expr& multiplier, Frame& frame) {
  const Event& modified = *frame.event;
  Event event{*frame.interpreter->program->built_ins.multiplier, modified.source(),
              modified.target()};
  event[kVia] = modified.via();
  event[slot_of("multiplier.percent")] =
      checked(floor(written_percent(multiplier, frame)), multiplier.where);
  event[slot_of("multiplier.status")] = multiplier.value;
  event[slot_of("multiplier.holder")] = frame.owner();
  event[slot_of("multiplier.of")] = modified.action->index;
  return event;
}

Value op::status_multiplier(const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const Event event = multiplier_event(expr, frame);
  const Nesting nesting{interpreter, &event.action->definition->body};
  interpreter.spend_steps(1, expr.where);
  const Fraction percent =
      reduced(modify_exactly(interpreter, *frame.state, event, written_percent(expr, frame)));
  const Fraction factor =
      reduced({percent.numerator, checked(percent.denominator, expr.where) * kHundredPercent});
  return pack({checked(factor.numerator, expr.where), checked(factor.denominator, expr.where)});
}

}  // namespace cardtree::rules
