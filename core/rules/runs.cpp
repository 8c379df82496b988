#include "core/rules/runs.hpp"

#include <fmt/core.h>

#include "core/rules/changes.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/endings.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

void switch_rules(State& state, const RuleSet& rules, bool on) {
  if (rules.presence != 0) {
    hold_rules(state, rules, kNoUnit, on);
  }
}

/// Performs one of the run's own steps. `subject` is its first parameter, if it has one.
void perform_step(Interpreter& interpreter, const Action& action, Value subject = 0) {
  Frame engine;
  interpreter.prepare(engine, kEnding);
  const Unit leader = leader_of(interpreter.state);
  Event event{action, leader, kNoUnit};
  event[kFirstParam] = subject;
  if ((interpreter.state.fallen & kEnding) == 0) {
    perform(interpreter, event, engine);
  }
}

void run_as(Interpreter& interpreter, const Body& body, Mask heroes) {
  for (const Unit hero : UnitsIn{heroes}) {
    Frame frame;
    interpreter.prepare(frame, kEnding | bit(hero));
    set_context(frame, hero, kNoCard);
    run(body, frame);
  }
}

void set_run_variable(Interpreter& interpreter, Value index, Value value) {
  set_variable(interpreter, interpreter.program->variables[index], 0, value);
}

void lay_out_act(Interpreter& interpreter, Value act) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  RunState& run = *state.run;
  switch_rules(state, program.run->acts[run.act].rule_set, false);
  run.act = act;
  run.node = kBeforeMap;
  switch_rules(state, program.run->acts[act].rule_set, true);
  set_run_variable(interpreter, program.run_built_ins.act, act + 1);
  const MapDef& map = program.run->acts[act].map;
  if (map.written.nodes.empty()) {
    generate_map(interpreter, map, run.map);
  } else {
    run.map = map.written;
  }
}

void set_room(Interpreter& interpreter, Value room) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  if (const Value earlier = std::exchange(state.run->room, room); earlier != room) {
    switch_rules(state, program.rooms[earlier].rule_set, false);
    switch_rules(state, program.rooms[room].rule_set, true);
    set_scene(interpreter, "room", program.rooms[room].definition);
  }
}

bool is_in_last_room(const Program& program, const RunState& run) {
  return run.ways().empty() && run.act + 1 == program.run->acts.count();
}

void begin_battle(Interpreter& interpreter) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  RunState& run = *state.run;
  perform_step(interpreter, *program.run_built_ins.start_fight, std::exchange(run.next_battle, 0));
  if (run.stage != RunStage::battle) {
    return;
  }
  if ((state.fallen & kEnding) == 0) {
    open_battle(interpreter, leader_of(state));
  }
  // A hero's `piles` set up one moment of one battle, so only the first battle has them.
  lay_out_piles(interpreter, run.battles_begun++ == 0 ? kEveryone : ~first_heroes(program));
  if (outcome_of(program, state) != Outcome::ongoing) {
    state.fallen |= kEnding;
  }
}

/// Takes the run to its next stop, once the effects of a room or a start are over.
void finish_room(Interpreter& interpreter) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  RunState& run = *state.run;
  while (run.stage == RunStage::room) {
    drain_deferred(interpreter, 0, 0);
    if ((state.fallen & kEnding) != 0) {
      return;
    }
    if (run.next_battle != 0) {
      begin_battle(interpreter);
    } else if (!run.ways().empty()) {
      run.stage = RunStage::map;
    } else if (is_in_last_room(program, run)) {
      run.ending = Outcome::win;
      state.fallen |= kEnding;
    } else {
      lay_out_act(interpreter, run.act + 1);
      perform_step(interpreter, *program.run_built_ins.start_act, run.act + 1);
    }
  }
}

}  // namespace

void begin_run(Interpreter& interpreter) {
  const RunBuiltIns& built_ins = interpreter.program->run_built_ins;
  perform_step(interpreter, *built_ins.start_run);
  perform_step(interpreter, *built_ins.start_act, 1);
  finish_room(interpreter);
}

void go_on(Interpreter& interpreter, Value way) {
  const Program& program = *interpreter.program;
  const RunBuiltIns& built_ins = program.run_built_ins;
  State& state = interpreter.state;
  const RunStage stage = std::exchange(state.run->stage, RunStage::room);
  assert(stage == RunStage::map || stage == RunStage::victory);
  state.generators = Generators::seeded(state.run->seeds.next());
  if (stage == RunStage::victory) {
    // No rule hears this step, so it cannot be cancelled.
    Recorder* recorder = interpreter.recorder;
    if (recorder != nullptr) {
      recorder->open(*built_ins.leave_battle, nullptr, kNoUnit);
    }
    keep_what_lasts(interpreter);
    if (recorder != nullptr) {
      recorder->close();
    }
    if (std::exchange(state.run->result, Outcome::win) == Outcome::win) {
      perform_step(interpreter, *built_ins.give_rewards);
    }
  } else {
    RunState& run = *state.run;
    assert(way >= 0 && way < std::ssize(run.ways()));
    run.node = run.ways()[static_cast<std::size_t>(way)].to;
    run.map.nodes[run.node].visited = true;
    const Value room = run.map.nodes[run.node].room;
    run.next_battle = run.map.nodes[run.node].battle;
    perform_step(interpreter, *built_ins.enter_room, room);
    perform_step(interpreter, *built_ins.visit, room);
  }
  finish_room(interpreter);
}

bool note_victory(Interpreter& interpreter, Outcome result) {
  State& state = interpreter.state;
  assert(state.run->stage == RunStage::battle);
  state.run->stage = RunStage::victory;
  state.run->result = result;
  for (const Unit hero : UnitsIn{state.seats}) {
    set_unit_slot(interpreter, hero, kEnded, 0);
  }
  return is_in_last_room(*interpreter.program, *state.run);
}

void hold_run_rules(const Program& program, State& state) {
  const RunState& run = *state.run;
  switch_rules(state, program.run->acts[run.act].rule_set, true);
  switch_rules(state, program.rooms[run.room].rule_set, true);
  switch_rules(state, program.battles[run.battle].rule_set, true);
}

RunState& run_between_battles(Interpreter& interpreter, const Event& event) {
  std::optional<RunState>& run = interpreter.state.run;
  if (!run || run->stage != RunStage::room) {
    fail(place_of(event),
         fmt::format("'{}' can be done only in a room of a run", event.action->definition->id));
  }
  return *run;
}

void verbs::start_run(Interpreter& interpreter, Event& /*event*/, const Frame& /*caller*/) {
  lay_out_act(interpreter, 0);
  for (const Body& start : interpreter.program->run->starts) {
    run_as(interpreter, start, interpreter.state.seats);
  }
}

void verbs::start_act(Interpreter& interpreter, Event& /*event*/, const Frame& /*caller*/) {
  const State& state = interpreter.state;
  run_as(interpreter, interpreter.program->run->acts[state.run->act].start, state.seats);
}

void verbs::enter_room(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Value floor = interpreter.program->run_built_ins.floor;
  set_run_variable(interpreter, floor,
                   interpreter.state.cell(interpreter.program->variables[floor], 0) + 1);
  set_room(interpreter, event[slot_of("enter_room.room")]);
}

void verbs::visit(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  RunState& run = run_between_battles(interpreter, event);
  const RoomDef& room = program.rooms[event[slot_of("visit.room")]];
  const Nesting nesting{interpreter, &room.definition->body};
  set_room(interpreter, event[slot_of("visit.room")]);
  const Unit hero = has_bit(state.seats, event.source()) ? event.source() : leader_of(state);
  if (room.fight_pool != 0 && run.next_battle == 0) {
    run.next_battle = pick_from_pool(interpreter, room.fight_pool, hero);
    if (run.next_battle == 0) {
      fail(room.definition->body["fight"].where(),
           fmt::format("the pool '{}' has no battle to give",
                       program.pools[room.fight_pool].definition->id));
    }
  }
  run_as(interpreter, room.effects, room.for_each_hero ? state.seats : bit(hero));
}

void verbs::fight(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  run_between_battles(interpreter, event).next_battle = event[slot_of("fight.battle")];
}

void verbs::start_fight(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  RunState& run = *state.run;
  run.stage = RunStage::battle;
  run.battle = event[slot_of("start_fight.battle")];
  const BattleDef& battle = program.battles[run.battle];
  set_scene(interpreter, "battle", battle.definition);
  switch_rules(state, battle.rule_set, true);
  mark_decks(interpreter, program.run_built_ins.deck);
  for (const Unit hero : UnitsIn{state.seats}) {
    pour_zone(interpreter, hero, program.run_built_ins.deck, program.built_ins.draw_pile);
  }
  state.last_original = static_cast<int>(state.cards.count() - 1);
  set_initial_values(interpreter, battle.initial_values, kNoUnit, kNoCard);
  place_enemies(interpreter, battle.enemies);
}

void verbs::give_rewards(Interpreter& interpreter, Event& /*event*/, const Frame& /*caller*/) {
  const State& state = interpreter.state;
  run_as(interpreter, interpreter.program->rooms[state.run->room].rewards, state.seats);
}

void verbs::end_run(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  State& state = interpreter.state;
  if (!state.run) {
    fail(place_of(event), "'end_run' can be done only in a run");
  }
  state.run->ending = event[slot_of("end_run.won")] != 0 ? Outcome::win : Outcome::loss;
  state.fallen |= kEnding;
}

}  // namespace cardtree::rules
