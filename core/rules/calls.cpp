#include "core/rules/calls.hpp"

#include <cstring>

#include "core/rules/effects.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/verb_table.hpp"
#include "core/rules/watcher.hpp"

namespace cardtree::rules {
namespace {

bool lacks_argument(const Call& call, const Event& event) {
  return std::ranges::any_of(call.needed, [&](Slot slot) { return event[slot] == 0; });
}

Value joined_lists(Interpreter& interpreter, Value left, Value right, const Location& where) {
  const List first = List::unpack(left);
  const List second = List::unpack(right);
  const List both = interpreter.allocate(first.count + second.count, where);
  for (Value place = 0; place < both.count; ++place) {
    interpreter.item(both, place) = place < first.count
                                        ? interpreter.item(first, place)
                                        : interpreter.item(second, place - first.count);
  }
  return both.pack();
}

void clear_results(const Call& call, Frame& frame) {
  if (call.bound != 0) {
    std::fill_n(&frame[call.bound], call.action().slots.size(), 0);
  }
}

void call_from(const Call& call, Frame& frame, const Frame& caller, Unit source) {
  Interpreter& interpreter = *frame.interpreter;
  const State& state = interpreter.state;
  const bool to_many = call.to != nullptr && call.to->type.is_list;
  // In a preview the frame's target may be unknown, so it is read only if it is needed.
  const auto usual = [&] { return call.aims_at_source ? source : default_target(call, frame); };
  const Value to = call.to != nullptr ? evaluate(*call.to, frame) : Value{usual()};
  const List cards = List::unpack(call.cards != nullptr ? evaluate(*call.cards, frame) : 0);
  List targets = to_many ? List::unpack(to) : List{0, 1};
  if (targets.count == 0 || (call.cards != nullptr && cards.count == 0) ||
      (!to_many && !can_reach(call, state, as_unit(to)))) {
    clear_results(call, frame);
    return;
  }
  Event event = event_of(call, frame);
  clear_results(call, frame);
  if (lacks_argument(call, event)) {
    return;
  }
  if (targets.count > 1 || cards.count > 1) {
    if (!to_many) {
      targets = interpreter.reserve(1);
      interpreter.item(targets, 0) = static_cast<std::int32_t>(to);
    }
    event[kSource] = source;
    call_as_batch(call, frame, caller, event, targets, cards);
    return;
  }
  if (call.cards != nullptr) {
    event[kFirstParam] = interpreter.item(cards, 0);
  }
  aim(event, source, as_unit(to_many ? interpreter.item(targets, 0) : to));
  if (can_reach(call, state, event.target()) &&
      !(call.tests_playable && is_called_off(interpreter, event)) &&
      perform(interpreter, event, caller, call.heard_before) && call.bound != 0) {
    bind_results(call, event, frame);
  }
}

}  // namespace

void call_plainly(const Call& call, Frame& frame) {
  const Unit target =
      call.to != nullptr ? as_unit(evaluate(*call.to, frame)) : default_target(call, frame);
  if (can_reach(call, frame.interpreter->state, target)) {
    call_at(call, frame, target);
  }
}

void call_at(const Call& call, Frame& frame, Unit target) {
  Event event = event_of(call, frame);
  aim(event, frame.source(), target);
  if (call.needed.empty() || !lacks_argument(call, event)) {
    perform(*frame.interpreter, event, frame, call.heard_before);
  }
}

void call_action(const Call& call, Frame& frame) {
  if (call.from == nullptr) {
    call_from(call, frame, frame, frame.source());
    return;
  }
  const Unit source = as_unit(evaluate(*call.from, frame));
  if (!frame.state->standing(source)) {
    clear_results(call, frame);
    return;
  }
  Frame caller;
  frame.interpreter->prepare(caller, frame.stops_with | bit(source));
  caller.frozen = frame.frozen;
  caller.mode = frame.mode;
  call_from(call, frame, caller, source);
}

Event event_of(const Call& call, Frame& frame) {
  Event event = call.prototype;
  event[kVia] = frame[kVia];
  for (const Call::Argument& argument : call.arguments) {
    event[argument.slot] = evaluate_amount(*argument.value, frame);
  }
  return event;
}

Value evaluate_amount(const Expr& expr, Frame& frame) {
  if (frame.frozen == nullptr || expr.type != Type{Kind::integer}) [[likely]] {
    return evaluate(expr, frame);
  }
  frame.frozen->adopt_newcomers(*frame.state);
  const State* live = std::exchange(frame.state, frame.frozen);
  const Value amount = evaluate(expr, frame);
  frame.state = live;
  return amount;
}

void bind_results(const Call& call, const Event& event, Frame& frame) {
  const Action& action = *event.action;
  for (Slot slot = kFirstParam; slot < action.slots_end(); ++slot) {
    const Type& type = action.at(slot).type;
    Value& local = frame[call.bound + slot - kFirstParam];
    if (type.is_list && local != 0 && slot >= action.params_end()) {
      local = joined_lists(*frame.interpreter, local, event[slot], place_of(event));
    } else if (type == Type{Kind::integer}) {
      local = std::clamp(local + event[slot], -kMaxNumber, kMaxNumber);
    } else {
      local = event[slot];
    }
  }
}

void enter_action(Frame& frame, const Event& event, const Frame& caller) {
  caller.interpreter->prepare(frame, caller.stops_with);
  frame.frozen = caller.frozen;
  frame.mode = caller.mode;
  std::memcpy(frame.slots.data(), event.slots.data(), sizeof event.slots);
}

void run_pack_action(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Action& action = *event.action;
  const Nesting nesting{interpreter, &action.definition->body};
  Frame frame;
  enter_action(frame, event, caller);
  run(action.body, frame);
  Slot slot = action.params_end();
  for (const Expr* result : action.outputs) {
    event[slot] = interpreter.watcher != nullptr
                      ? interpreter.watcher->result(event, slot, *result, frame)
                      : evaluate(*result, frame);
    ++slot;
  }
}

}  // namespace cardtree::rules
