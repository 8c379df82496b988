#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// The key with which JSON writes a flow form, such as "if"; "" for a call.
std::string_view key_of(Effect::Form form);
/// Does an effect with no fast path. False if the ones after it must not follow.
bool run_plainly(const Effect& effect, Frame& frame);
/// Does effects in order, in `Mode::full`. False if they were stopped, or their source fell.
bool run_in_full(const Block& effects, Frame& frame);

/// Whether the expression lists all of one side, or of both.
bool is_whole_row(const Expr* units);

/// Does instructions from this one on.
[[gnu::always_inline]] inline void run_from(const Instruction* at, Frame& frame, Mode mode) {
  assert(mode == frame.mode && mode != Mode::full);
  while (at != nullptr) {
    at = at->steps[static_cast<std::size_t>(mode)](*at, frame);
  }
}

inline void clear_locals(Slot end, Frame& frame) {
  std::fill(&frame[kFirstLocal], &frame[kFirstLocal] + (end - kFirstLocal), 0);
}

/// Does the effects of a flow form. False if they were stopped, or their source fell.
inline bool run(const Block& effects, Frame& frame) {
  if (frame.mode == Mode::full) {
    return run_in_full(effects, frame);
  }
  assert(effects.empty() || effects.entry != nullptr);
  frame.was_stopped = false;
  run_from(effects.entry, frame, frame.mode);
  return !frame.was_stopped;
}

[[gnu::always_inline]] inline void run(const Body& body, Frame& frame, Mode mode) {
  if (mode == Mode::full) [[unlikely]] {
    clear_locals(body.locals_end, frame);
    run_in_full(body.effects, frame);
  } else {
    run_from(body.effects.entry, frame, mode);
  }
}
inline void run(const Body& body, Frame& frame) { run(body, frame, frame.mode); }

/// `pick_by_weight`, which keeps the running totals in `total_at(place)`.
template <typename Weigh, typename TotalAt>
[[gnu::always_inline]] inline Value pick_by_totals(Generator& dice, Value count, Weigh weigh,
                                                   TotalAt total_at) {
  Value total = 0;
  Value candidates = 0;
  for (Value place = 0; place < count; ++place) {
    if (const Value weight = weigh(place); weight > 0) {
      // Weights stay below 2^51, so only thousands of huge ones could overflow; those saturate.
      total = std::min(total + weight, Value{1} << 62);
      ++candidates;
    }
    total_at(place) = total;
  }
  if (candidates == 0) {
    return -1;
  }
  const Value roll =
      candidates > 1 ? static_cast<Value>(dice.below_wide(static_cast<std::uint64_t>(total))) : 0;
  Value picked = 0;
  while (total_at(picked) <= roll) {
    ++picked;
  }
  return picked;
}

/// A place among `count` weights, by a roll that is made only if there is a choice; -1 if all are
/// 0. `weigh(place)` is called once for each.
template <typename Weigh>
[[gnu::always_inline]] inline Value pick_by_weight(Interpreter& interpreter, Generator& dice,
                                                   Value count, Weigh weigh) {
  if (std::array<Value, 16> few; count <= std::ssize(few)) {
    return pick_by_totals(dice, count, weigh, [&](Value place) -> Value& {
      return few[static_cast<std::size_t>(place)];
    });
  }
  // A weight may make a pick of its own, which adds to these too and may move them.
  Array<Value>& many = interpreter.kept_slots;
  const Value base = many.count();
  many.resize(static_cast<std::size_t>(base + count));
  const Value picked =
      pick_by_totals(dice, count, weigh, [&](Value place) -> Value& { return many[base + place]; });
  many.truncate(base);
  return picked;
}

}  // namespace cardtree::rules
