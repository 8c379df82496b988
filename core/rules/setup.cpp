#include "core/rules/setup.hpp"

#include "core/rules/boards.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/instances.hpp"
#include "core/rules/levels.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/runs.hpp"

namespace cardtree::rules {
namespace {

void deal_cards(Interpreter& interpreter, Unit owner, const std::vector<DeckEntry>& entries) {
  const Program& program = *interpreter.program;
  const bool is_in_party = program.has_party && has_bit(interpreter.state.rows[0].members, owner);
  for (const DeckEntry& entry : entries) {
    const CardDef& def = program.cards[entry.card_def];
    const bool is_shared = is_in_party && entry.zone != program.built_ins.relics &&
                           entry.zone != program.abilities_zone;
    for (Value copy = 0; copy < entry.count; ++copy) {
      const Card card =
          make_card(interpreter, entry.card_def, {is_shared ? kFirstUnit : owner, entry.zone},
                    def.definition->where);
      if (is_shared) {
        set_variable(interpreter, program.variables[program.engine.user], card, owner);
      }
      start_card(interpreter, card, entry.level);
      if (!entry.initial_values.empty()) {
        set_initial_values(interpreter, entry.initial_values, owner, card);
      }
    }
  }
}

void start_health(Interpreter& interpreter, Unit unit, const UnitDef& def, Value given_hp,
                  Frame& frame) {
  Value hp = given_hp != 0 ? given_hp : std::max<Value>(1, evaluate(*def.hp, frame));
  const bool has_own_max = def.max_hp != nullptr && given_hp == 0;
  const Value max_hp = has_own_max ? std::max<Value>(1, evaluate(*def.max_hp, frame)) : hp;
  hp = std::min(hp, max_hp);
  interpreter.state.unit(unit, kBaseMaxHp) = static_cast<std::int32_t>(max_hp);
  set_unit_slot(interpreter, unit, kMaxHp, max_hp);
  set_unit_slot(interpreter, unit, kHp, hp);
  if (def.block != nullptr) {
    set_unit_slot(interpreter, unit, kBlock, std::max<Value>(0, evaluate(*def.block, frame)));
  }
}

void place_heroes(Interpreter& interpreter, std::uint64_t seed) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  state.reset(program);
  state.generators = Generators::seeded(seed);
  set_initial_values(interpreter, program.initial_values, kNoUnit, kNoCard);
  for (const Value def : program.heroes) {
    const Unit hero =
        spawn_unit(interpreter, def, kHeroSide, state.rows[0].size, 0, program.setup.where());
    state.seats |= program.units[def].is_commanded ? bit(hero) : 0;
  }
  state.last_original = static_cast<int>(state.cards.count() - 1);
  if (program.run) {
    state.run.emplace();
  } else if (program.run_built_ins.in_deck != 0) {
    mark_decks(interpreter, program.built_ins.draw_pile);
  }
}

}  // namespace

void set_initial_values(Interpreter& interpreter, const std::vector<InitialValue>& initial_values,
                        Unit owner, Card card) {
  Frame frame;
  interpreter.prepare(frame, 0);
  set_context(frame, owner, card);
  for (const InitialValue& start : initial_values) {
    set_variable(interpreter, interpreter.program->variables[start.index],
                 card != kNoCard ? Value{card} : Value{owner}, evaluate(*start.value, frame));
  }
}

void start_card_in_full(Interpreter& interpreter, Card card, Value level) {
  const Program& program = *interpreter.program;
  const CardDef& def = program.cards[interpreter.state.cards[card].def];
  if (level != 0) {
    level = std::min(level, def.max_level);
    set_level(interpreter, card, level);
    set_variable(interpreter, program.variables[kKeptLevelVariable], card, level);
  }
  if (!def.initial_values.empty()) {
    set_initial_values(interpreter, def.initial_values, interpreter.state.cards[card].owner, card);
  }
}

Unit spawn_unit(Interpreter& interpreter, Value def, Value side, Value place, Value hp,
                const Location& where) {
  const Unit unit = start_unit(interpreter, def, side, place, hp, where);
  if (const std::vector<DeckEntry>& deck = interpreter.program->units[def].deck; !deck.empty()) {
    deal_cards(interpreter, unit, deck);
  }
  return unit;
}

Unit start_unit(Interpreter& interpreter, Value def, Value side, Value place, Value hp,
                const Location& where) {
  const Program& program = *interpreter.program;
  const UnitDef& linked = program.units[def];
  const Unit unit = add_unit(interpreter, def, side, place, where);
  Frame frame;
  interpreter.prepare(frame, 0);
  set_context(frame, unit, kNoCard);
  start_health(interpreter, unit, linked, hp, frame);
  for (const InitialValue& start : linked.statuses) {
    const Status& status = program.statuses[start.index];
    const Value stacks = std::min(std::max(evaluate(*start.value, frame), status.min), status.max);
    status.instance_card != 0 ? add_instance(interpreter, unit, status, stacks, where)
                              : set_stacks(interpreter, unit, status, stacks);
  }
  if (!linked.initial_values.empty()) {
    set_initial_values(interpreter, linked.initial_values, unit, kNoCard);
  }

  return unit;
}

std::shared_ptr<const State> place_heroes_ahead(const Program& program) {
  Interpreter interpreter;
  interpreter.program = &program;
  interpreter.recover();
  try {
    place_heroes(interpreter, 0);
  } catch (const Fault&) {
    return nullptr;
  }
  // Done once here, so that these piles need not grow in every battle.
  State& state = interpreter.state;
  const BuiltIns& built_ins = program.built_ins;
  for (const Unit hero : UnitsIn{state.seats}) {
    for (const Value zone : {built_ins.hand, built_ins.in_play, built_ins.discard_pile}) {
      state.piles.reserve(state.pile(hero, zone));
    }
  }
  const bool has_rolled = !(interpreter.state.generators == Generators::seeded(0));
  return has_rolled ? nullptr : std::make_shared<const State>(std::move(interpreter.state));
}

void populate(Interpreter& interpreter, std::uint64_t seed) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  interpreter.recover();
  if (program.with_heroes) {
    state = *program.with_heroes;
    state.generators = Generators::seeded(seed);
  } else {
    place_heroes(interpreter, seed);
  }
  if (state.run) {
    state.run->seed(seed);
  }
  place_enemies(interpreter, program.enemies);
}

void place_enemies(Interpreter& interpreter, const std::vector<LineUpEntry>& enemies) {
  const auto add = [&](Value def) {
    const Unit enemy = spawn_unit(interpreter, def, kEnemySide, interpreter.state.rows[1].size, 0,
                                  interpreter.program->setup.where());
    interpreter.state.seats |= interpreter.program->units[def].is_commanded ? bit(enemy) : 0;
  };
  for (const LineUpEntry& entry : enemies) {
    if (entry.options == nullptr) [[likely]] {
      add(entry.unit_def);
      continue;
    }
    Frame frame;
    interpreter.prepare(frame, 0);
    set_context(frame, kNoUnit, kNoCard);
    for (Value left = entry.count != nullptr ? evaluate(*entry.count, frame) : 1; left > 0;
         --left) {
      interpreter.spend_steps(1, entry.options->where);
      if (const Value def = evaluate(*entry.options, frame); def != 0) {
        add(def);
      }
    }
  }
  if (interpreter.program->engine.tile != 0) {
    take_first_tiles(interpreter);
  }
}

void open_battle(Interpreter& interpreter, Unit source) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const auto step = [&](const Action& action) {
    Frame engine;
    interpreter.prepare(engine, kEnding);
    Event event{action, source, kNoUnit};
    perform(interpreter, event, engine);
  };
  const Action* turns = settings_of(program, state).turns;
  if (turns == nullptr) {
    step(*program.built_ins.start_battle);
    return;
  }
  for (const Unit seat : UnitsIn{state.seats}) {
    set_unit_slot(interpreter, seat, kEnded, 1);
  }
  step(*program.built_ins.prepare_battle);
  if ((state.fallen & kEnding) == 0) {
    step(*turns);
  }
}

void lay_out_piles(Interpreter& interpreter, Mask units) {
  const Program& program = *interpreter.program;
  for (Unit unit = kFirstUnit; unit < as_unit(interpreter.state.unit_count); ++unit) {
    const UnitDef& def = program.units[interpreter.state.unit(unit, kUnitDef)];
    if (def.piles.empty() || !has_bit(units, unit)) {
      continue;
    }
    if (interpreter.recorder != nullptr) {
      interpreter.recorder->open(*program.built_ins.batch, nullptr, unit);
    }
    deal_cards(interpreter, unit, def.piles);
    if (interpreter.recorder != nullptr) {
      interpreter.recorder->close();
    }
  }
}

}  // namespace cardtree::rules
