#include "core/rules/orders.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/deaths.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/shortcuts.hpp"

namespace cardtree::rules {
namespace {

[[gnu::noinline]] void perform_for_engine(Interpreter& interpreter, Event event) {
  Frame engine;
  interpreter.prepare(engine, kEnding);
  perform(interpreter, event, engine);
}

[[gnu::noinline]] void run_sandbox(Interpreter& interpreter, Unit hero) {
  const State& state = interpreter.state;
  Frame frame;
  interpreter.prepare(frame, 0);
  speak_as(frame, hero, 0);
  for (const Unit enemy : state.rows[1].all()) {
    frame[kTarget] = frame[kTarget] == 0 && state.standing(enemy) ? enemy : frame[kTarget];
  }
  run(interpreter.program->sandbox_body, frame);
}

/// Drains the queue, and decides the result if a side has fallen.
[[gnu::noinline]] void wind_up(Interpreter& interpreter) {
  State& state = interpreter.state;
  drain_deferred(interpreter, 0, 0);
  if ((state.fallen & kEnding) != 0) {
    state.fallen &= ~kEnding;
    state.outcome = verdict(state);
    if (state.outcome != Outcome::ongoing) {
      set_battle_field(interpreter, "result", 0, static_cast<Value>(state.outcome));
    }
  }
}

bool needs_no_event(const Interpreter& interpreter, const Action& action) {
  return action.can_go_unheard && interpreter.pace == kUnwatched;
}

void end_round(Interpreter& interpreter) {
  const Action& action = *interpreter.program->built_ins.end_round;
  if (needs_no_event(interpreter, action)) {
    run_unheard<kUnwatched>(interpreter, action, nullptr, kEnding, {});
  } else {
    perform_for_engine(interpreter, event_for(action, 0, 0));
  }
}

void begin_order(Interpreter& interpreter, const Order& order) {
  const BuiltIns& built_ins = interpreter.program->built_ins;
  if (order.kind == Order::Kind::play) {
    ++interpreter.state.cards_played;
    Event play = event_for(*built_ins.play_card, order.hero, order.target);
    play[kFirstParam] = order.card;
    if (needs_no_event(interpreter, *built_ins.play_card)) {
      --interpreter.actions_left;
      resolve_play(interpreter, play);
    } else {
      perform_for_engine(interpreter, play);
    }
  } else if (order.kind == Order::Kind::end && needs_no_event(interpreter, *built_ins.end_turn)) {
    --interpreter.actions_left;
    interpreter.state.unit(order.hero, kEnded) = 1;
  } else if (order.kind == Order::Kind::end) {
    perform_for_engine(interpreter, event_for(*built_ins.end_turn, order.hero, order.hero));
  } else if (order.kind == Order::Kind::start) {
    perform_for_engine(interpreter, event_for(*built_ins.start_battle, 0, 0));
    lay_out_piles(interpreter);
  } else {
    run_sandbox(interpreter, order.hero);
  }
}

}  // namespace

Unit carry_out(Interpreter& interpreter, const Order& order) {
  const State& state = interpreter.state;
  interpreter.begin_command();
  begin_order(interpreter, order);
  while (true) {
    if ((state.fallen & kEnding) != 0 || !interpreter.deferred.empty()) {
      wind_up(interpreter);
      if (state.outcome != Outcome::ongoing) {
        return 0;
      }
    }
    if (const Unit next = first_to_act(state); next != 0) {
      return next;
    }
    end_round(interpreter);
  }
}

}  // namespace cardtree::rules
