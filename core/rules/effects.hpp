#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// The key with which JSON writes a flow form, such as "if"; "" for a call.
std::string_view key_of(Effect::Form form);
/// The step that does an effect of this form in full.
Step step_for(Effect::Form form);
/// The step of `Mode::full`: that one, unless a Watcher stands in for it.
bool run_in_full(const Effect& effect, Frame& frame);

/// Does the effects in order. False if they were stopped, or their source fell.
[[gnu::always_inline]] inline bool run_steps(const Block& effects, Frame& frame, Mode mode) {
  assert(mode == frame.mode);
  const State& state = frame.interpreter->state;
  for (const Effect& effect : effects) {
    if ((state.fallen & frame.stops_with) != 0 ||
        !effect.steps[static_cast<std::size_t>(mode)](effect, frame)) {
      return false;
    }
  }
  return true;
}

inline void clear_locals(const Body& body, Frame& frame) {
  if (body.locals_end > kFirstLocal) [[unlikely]] {
    std::fill(&frame[kFirstLocal], &frame[kFirstLocal] + (body.locals_end - kFirstLocal), 0);
  }
}

inline bool run(const Effect& effect, Frame& frame) {
  return effect.steps[static_cast<std::size_t>(frame.mode)](effect, frame);
}
inline bool run(const Block& effects, Frame& frame) {
  return run_steps(effects, frame, frame.mode);
}
inline void run(const Body& body, Frame& frame) {
  clear_locals(body, frame);
  run(body.effects, frame);
}

/// A place among `count` weights, by a roll that is made only if there is a choice; -1 if all are
/// 0. `weigh(place)` is called once for each.
template <typename Weigh>
Value pick_by_weight(Interpreter& interpreter, Generator& dice, Value count, Weigh weigh) {
  const Value base = interpreter.kept_slots.count();
  Value total = 0;
  Value candidates = 0;
  for (Value place = 0; place < count; ++place) {
    const Value weight = std::max<Value>(0, weigh(place));
    // Weights stay below 2^51, so only thousands of huge ones could overflow; those saturate.
    total = std::min(total + weight, Value{1} << 62);
    candidates += weight > 0 ? 1 : 0;
    interpreter.kept_slots.push_back(total);
  }
  const Value roll =
      candidates > 1 ? static_cast<Value>(dice.below_wide(static_cast<std::uint64_t>(total))) : 0;
  Value place = 0;
  while (place < count && interpreter.kept_slots[base + place] <= roll) {
    ++place;
  }
  interpreter.kept_slots.truncate(base);
  return place < count ? place : -1;
}

}  // namespace cardtree::rules
