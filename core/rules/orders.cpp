#include "core/rules/orders.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/deaths.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/shortcuts.hpp"

namespace cardtree::rules {
namespace {

[[gnu::noinline]] void perform_for_engine(Machine& machine, Event event) {
  Frame engine;
  machine.prepare(engine, kEnding);
  perform(machine, event, engine);
}

[[gnu::noinline]] void run_sandbox(Machine& machine, Unit hero) {
  const State& state = machine.state;
  Frame frame;
  machine.prepare(frame, 0);
  speak_as(frame, hero, 0);
  for (const Unit enemy : state.rows[1].all()) {
    frame[kTarget] = frame[kTarget] == 0 && state.standing(enemy) ? enemy : frame[kTarget];
  }
  run(machine.program->sandbox_body, frame);
}

/// Drains the queue, and decides the result if a side has fallen.
[[gnu::noinline]] void wind_up(Machine& machine) {
  State& state = machine.state;
  drain_deferred(machine, 0, 0);
  if ((state.fallen & kEnding) != 0) {
    state.fallen &= ~kEnding;
    state.outcome = verdict(state);
    if (state.outcome != Outcome::ongoing) {
      set_battle_field(machine, "result", 0, static_cast<Value>(state.outcome));
    }
  }
}

bool needs_no_event(const Machine& machine, const Action& action) {
  return action.can_go_unheard && machine.pace == kUnwatched;
}

void end_round(Machine& machine) {
  const Action& action = *machine.program->known.end_round;
  if (needs_no_event(machine, action)) {
    run_unheard<kUnwatched>(machine, action, nullptr, kEnding, {});
  } else {
    perform_for_engine(machine, event_for(action, 0, 0));
  }
}

void begin_order(Machine& machine, const Order& order) {
  const Landmarks& known = machine.program->known;
  if (order.kind == Order::Kind::play) {
    ++machine.state.cards_played;
    Event play = event_for(*known.play_card, order.hero, order.target);
    play[kFirstParam] = order.card;
    if (needs_no_event(machine, *known.play_card)) {
      --machine.actions_left;
      resolve_play(machine, play);
    } else {
      perform_for_engine(machine, play);
    }
  } else if (order.kind == Order::Kind::end && needs_no_event(machine, *known.end_turn)) {
    --machine.actions_left;
    machine.state.unit(order.hero, kEnded) = 1;
  } else if (order.kind == Order::Kind::end) {
    perform_for_engine(machine, event_for(*known.end_turn, order.hero, order.hero));
  } else if (order.kind == Order::Kind::start) {
    perform_for_engine(machine, event_for(*known.start_battle, 0, 0));
    lay_out_piles(machine);
  } else {
    run_sandbox(machine, order.hero);
  }
}

}  // namespace

Unit carry_out(Machine& machine, const Order& order) {
  const State& state = machine.state;
  machine.begin_command();
  begin_order(machine, order);
  while (true) {
    if ((state.fallen & kEnding) != 0 || !machine.deferred.empty()) {
      wind_up(machine);
      if (state.outcome != Outcome::ongoing) {
        return 0;
      }
    }
    if (const Unit next = first_to_act(state); next != 0) {
      return next;
    }
    end_round(machine);
  }
}

}  // namespace cardtree::rules
