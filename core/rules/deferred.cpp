#include "core/rules/effects.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

void run_deferred_effects(Interpreter& interpreter, const Deferred& entry) {
  const Effect& effect = *entry.effect;
  if ((interpreter.state.fallen & entry.reaction.stops_with) != 0) {
    return;
  }
  const Nesting nesting{interpreter, effect.site};
  Frame frame;
  interpreter.prepare(frame, entry.reaction.stops_with);
  frame.event = &entry.event;
  std::copy_n(interpreter.kept_slots.begin() + entry.kept, effect.local, frame.slots.begin());
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->open_deferred(effect, frame.source(), frame.via(), entry.event.node);
  }
  run(effect.body, frame);
  if (interpreter.recorder != nullptr) {
    interpreter.recorder->close();
  }
}

}  // namespace

void defer(const Effect& effect, const Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  interpreter.spend_action(effect.site);
  Deferred entry{{.stops_with = frame.stops_with | kEnding},
                 frame.event != nullptr ? *frame.event : Event{},
                 &effect,
                 interpreter.kept_slots.count()};
  entry.event.node = interpreter.recorder != nullptr ? interpreter.recorder->current() : kNoNode;
  interpreter.kept_slots.insert(interpreter.kept_slots.end(), frame.slots.begin(),
                                frame.slots.begin() + effect.local);
  interpreter.deferred.add(entry);
}

void run_deferred(Interpreter& interpreter, Value first, Value end) {
  for (Value place = first; place < end; ++place) {
    // A copy, since running it may grow the queue.
    const Deferred entry = interpreter.deferred[place];
    if (entry.effect != nullptr) {
      run_deferred_effects(interpreter, entry);
    } else {
      run_reaction(interpreter, entry.reaction, entry.event);
    }
  }
}

void drain_deferred(Interpreter& interpreter, Value first, Value base) {
  assert(base <= first);
  while (first < interpreter.deferred.count()) {
    const Value end = interpreter.deferred.count();
    run_deferred(interpreter, std::exchange(first, end), end);
  }
  interpreter.deferred.truncate(base);
  if (base == 0) {
    interpreter.kept_slots.clear();
  }
}

}  // namespace cardtree::rules
