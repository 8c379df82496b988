#include "core/rules/orders.hpp"

#include "core/rules/boards.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/endings.hpp"
#include "core/rules/fast_paths.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/runs.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/setup.hpp"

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
  set_context(frame, hero, kNoCard);
  for (const Unit enemy : state.enemies_of(hero).all()) {
    frame[kTarget] = frame.target() == kNoUnit && state.standing(enemy) ? enemy : frame.target();
  }
  run(interpreter.program->sandbox_body, frame);
}

/// Lets the rules on `battle_end` hear of a victory. They may still lose the battle.
void announce_victory(Interpreter& interpreter) {
  State& state = interpreter.state;
  for (const Unit hero : UnitsIn{(state.seats | vital_heroes(*interpreter.program, state)) &
                                 ~state.rows[1].members & ~state.fallen}) {
    Frame engine;
    interpreter.prepare(engine, 0);
    Event end{*interpreter.program->built_ins.battle_end, hero, hero};
    perform(interpreter, end, engine);
    // The enemies are still down, so any death has turned this on again.
    state.fallen &= ~kEnding;
  }
}

/// Drains the queue, and decides the result if a side has fallen.
[[gnu::noinline]] void finish_command(Interpreter& interpreter) {
  State& state = interpreter.state;
  drain_deferred(interpreter, 0, 0);
  if ((state.fallen & kEnding) == 0) {
    return;
  }
  state.fallen &= ~kEnding;
  const Program& program = *interpreter.program;
  const auto decide = [&] {
    return interpreter.verdict != Outcome::ongoing ? interpreter.verdict
                                                   : outcome_of(program, state);
  };
  if (program.built_ins.battle_end != nullptr && decide() == Outcome::win) {
    announce_victory(interpreter);
  }
  const bool is_forced = state.run && state.run->ending != Outcome::ongoing;
  const Outcome result = is_forced ? std::exchange(state.run->ending, Outcome::ongoing) : decide();
  interpreter.verdict = Outcome::ongoing;
  if (result == Outcome::ongoing) {
    return;
  }
  const bool was_won = state.run && state.run->stage == RunStage::victory;
  set_battle_field(interpreter, "result", was_won ? static_cast<Value>(state.run->result) : 0,
                   static_cast<Value>(result));
  const bool goes_on =
      state.run && !is_forced && result != Outcome::loss && !note_victory(interpreter, result);
  state.outcome = goes_on ? Outcome::ongoing : result;
}

[[gnu::noinline]] void begin_other_order(Interpreter& interpreter, const Order& order) {
  State& state = interpreter.state;
  if (order.kind == Order::Kind::sandbox) {
    run_sandbox(interpreter, order.hero);
  } else if (order.kind == Order::Kind::go) {
    go_on(interpreter, order.way);
  } else if (state.run) {
    begin_run(interpreter);
  } else {
    // A line-up that is picked at random may come out empty.
    const bool is_empty = state.rows[1].size == 0 && !interpreter.program->settings.is_endless;
    state.fallen |= is_empty ? kEnding : 0;
    open_battle(interpreter, kNoUnit);
    lay_out_piles(interpreter, kEveryone);
  }
}

template <Mode InMode>
[[gnu::always_inline]] inline void end_round(Interpreter& interpreter) {
  const Action& action = *interpreter.program->built_ins.end_round;
  if (InMode != Mode::full && can_run_unheard(interpreter, action)) {
    run_unheard<InMode>(interpreter, action, nullptr, kEnding, {});
  } else {
    perform_for_engine(interpreter, Event{action, kNoUnit, kNoUnit});
  }
}

template <Mode InMode>
[[gnu::always_inline]] inline void end_turn(Interpreter& interpreter, Unit seat) {
  const Action& action = *interpreter.program->built_ins.end_turn;
  if (InMode == Mode::full || !is_quiet(interpreter, action.heard_before | action.heard_after) ||
      !interpreter.state.in_battle()) {
    perform_for_engine(interpreter, Event{action, seat, seat});
    return;
  }
  interpreter.spend_action(nullptr);
  within_node<InMode>(
      interpreter, [&](Recorder& recorder) { recorder.open(action, nullptr, seat, seat); },
      [&] { set_unit_slot<InMode>(interpreter, seat, kEnded, 1); });
}

/// A play that may be an ability, have several targets, or be made by a hero of a party.
[[gnu::noinline]] void begin_any_play(Interpreter& interpreter, const Order& order) {
  const Program& program = *interpreter.program;
  const CardDef& def = program.cards[interpreter.state.cards[order.card].def];
  Event play{def.is_ability ? *program.built_ins.activate : *program.built_ins.play_card,
             user_of(program, interpreter.state, order.card),
             def.targets.empty() ? order.target : aim_card(interpreter, order.card, order.picks)};
  play[slot_of("play_card.card")] = order.card;
  perform_for_engine(interpreter, play);
}

/// The end of `carry_out`, for a battle that has other than plain rounds.
[[gnu::noinline]] Unit go_to_next_decision(Interpreter& interpreter) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  for (bool is_announced = false;;) {
    // A dead unit may have stopped lingering.
    state.fallen |= outcome_of(program, state) != Outcome::ongoing ? kEnding : 0;
    finish_command(interpreter);
    if (state.outcome != Outcome::ongoing || !state.in_battle()) {
      return kNoUnit;
    }
    if (const Unit next = first_to_act(state); next == kNoUnit) {
      const Action* turns = settings_of(program, state).turns;
      const Action& action = turns != nullptr ? *turns : *program.built_ins.end_round;
      interpreter.spend_action(&action.definition->body);
      perform_for_engine(interpreter, Event{action, kNoUnit, kNoUnit});
      is_announced = false;
    } else if (program.built_ins.idle == nullptr || std::exchange(is_announced, true)) {
      return next;
    } else {
      perform_for_engine(interpreter, Event{*program.built_ins.idle, next, kNoUnit});
    }
  }
}

template <Mode InMode>
[[gnu::always_inline]] inline void begin_order(Interpreter& interpreter, const Order& order) {
  const Program& program = *interpreter.program;
  if (order.kind == Order::Kind::play) {
    ++interpreter.state.cards_played;
    if constexpr (InMode != Mode::full) {
      if (program.has_plain_plays &&
          is_quiet(interpreter, program.built_ins.play_card->heard_before)) {
        play_quietly<InMode>(interpreter, order.hero, order.card, order.target);
        return;
      }
    }
    begin_any_play(interpreter, order);
  } else if (order.kind == Order::Kind::end) {
    end_turn<InMode>(interpreter, order.hero);
  } else {
    interpreter.doubt_auras();
    begin_other_order(interpreter, order);
    interpreter.doubt_auras();
  }
}

}  // namespace

template <Mode InMode>
Unit finish_order(Interpreter& interpreter) {
  const State& state = interpreter.state;
  if (!interpreter.program->has_plain_rounds) [[unlikely]] {
    return go_to_next_decision(interpreter);
  }
  while (true) {
    if ((state.fallen & kEnding) != 0 || !interpreter.deferred.empty()) {
      finish_command(interpreter);
      if (state.outcome != Outcome::ongoing || !state.in_battle()) {
        return kNoUnit;
      }
    }
    if (const Unit next = first_to_act(state); next != kNoUnit) {
      assert(interpreter.depth == 0 && interpreter.open_batches == 0 && interpreter.dying == 0);
      assert(interpreter.reactions.empty() && interpreter.staged.empty() &&
             interpreter.held_events.empty());
      return next;
    }
    end_round<InMode>(interpreter);
  }
}

template <Mode InMode>
Unit carry_out_in(Interpreter& interpreter, const Order& order) {
  interpreter.begin_command();
  begin_order<InMode>(interpreter, order);
  return finish_order<InMode>(interpreter);
}

template Unit finish_order<Mode::unrecorded>(Interpreter&);
template Unit finish_order<Mode::recorded>(Interpreter&);
template Unit carry_out_in<Mode::unrecorded>(Interpreter&, const Order&);
template Unit carry_out_in<Mode::recorded>(Interpreter&, const Order&);

Unit carry_out(Interpreter& interpreter, const Order& order) {
  if (interpreter.mode == Mode::unrecorded) {
    return carry_out_in<Mode::unrecorded>(interpreter, order);
  }
  return interpreter.mode == Mode::recorded ? carry_out_in<Mode::recorded>(interpreter, order)
                                            : carry_out_in<Mode::full>(interpreter, order);
}

}  // namespace cardtree::rules
