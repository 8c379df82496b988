#pragma once

#include "core/rules/fast_paths.hpp"

/// Does the effects of a card or a move. The templates take the Mode of a fast path; with
/// `Mode::full` they go by the interpreter's.
namespace cardtree::rules {

/// Does a body's effects on a copy of the state as it is now.
void run_frozen(Interpreter& interpreter, const Body& body, Frame& frame);
/// Does the effects that a card has gained from others.
void cast_parts(Interpreter& interpreter, Card card, Frame& frame);

template <Mode InMode>
[[gnu::always_inline]] inline void run_cast(Interpreter& interpreter, const Body& body, bool fixed,
                                            Frame& frame) {
  const Mode mode = InMode == Mode::full ? frame.mode : InMode;
  if (fixed && (body.needs_freezing || mode == Mode::full)) [[unlikely]] {
    run_frozen(interpreter, body, frame);
  } else {
    run(body, frame, mode);
  }
}

/// `card` is none unless `IsCard`.
template <Mode InMode, bool IsCard>
[[gnu::always_inline]] inline void begin_cast(Frame& frame, Interpreter& interpreter, Unit source,
                                              Unit target, Card card, Value x) {
  assert(IsCard == (card != kNoCard));
  interpreter.prepare<InMode>(frame, (bit(source) & ~kNobody) | (IsCard ? 0 : kEnding));
  frame[kSource] = source;
  frame[kTarget] = target;
  frame[kVia] = card;
  frame[kOwner] = IsCard ? interpreter.state.cards[card].owner : source;
  frame[kSelf] = card;
  frame[kAmount] = x;
}

template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void cast_card(Interpreter& interpreter, const CardDef& def,
                                             Unit source, Unit target, Card card, Value x) {
  const Nesting nesting{interpreter, &def.definition->body};
  Frame frame;
  begin_cast<InMode, true>(frame, interpreter, source, target, card, x);
  run_cast<InMode>(interpreter, def.body, def.fixed, frame);
  if (!interpreter.state.joined_cards.empty()) [[unlikely]] {
    cast_parts(interpreter, card, frame);
  }
}

template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline void cast_move(Interpreter& interpreter, Unit unit, Unit target,
                                             Value name) {
  const Move* move =
      interpreter.program->units[interpreter.state.unit(unit, kUnitDef)].find_move(name);
  if (move != nullptr) {
    const Nesting nesting{interpreter, nullptr};
    Frame frame;
    begin_cast<InMode, false>(frame, interpreter, unit, target, kNoCard, 0);
    run_cast<InMode>(interpreter, move->body, move->fixed, frame);
  }
}

/// The life cycle of a `cast` that no rule hears beforehand. Its own `work` may bring in a rule
/// that hears it afterwards, and only then is `event()` called for its Event.
template <Mode InMode, typename MakeEvent, typename Open, typename Work>
[[gnu::always_inline]] inline void cast_quietly(Interpreter& interpreter, MakeEvent event,
                                                Open open, Work work) {
  interpreter.spend_action(nullptr);
  within_node<InMode>(interpreter, open, [&]() __attribute__((always_inline)) {
    work();
    if ((interpreter.program->built_ins.cast->heard_after & interpreter.state.present) != 0) {
      Event cast = event();
      cast.node = records<InMode>(interpreter) ? interpreter.recorder->current() : kNoNode;
      follow_up(interpreter, cast);
    }
  });
}

}  // namespace cardtree::rules
