#include "core/rules/setup.hpp"

#include "core/rules/changes.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

void set_starts(Machine& machine, const std::vector<Start>& starts, Unit owner, Card card) {
  Frame frame;
  machine.prepare(frame, 0);
  speak_as(frame, owner, card);
  for (const Start& start : starts) {
    set_variable(machine, machine.program->variables[start.index], card != 0 ? card : owner,
                 evaluate(*start.value, frame));
  }
}

void deal_stock(Machine& machine, Unit owner, const std::vector<Stock>& stocks) {
  for (const Stock& stock : stocks) {
    const CardDef& def = machine.program->cards[stock.card_def];
    for (Value copy = 0; copy < stock.count; ++copy) {
      const Card card =
          make_card(machine, stock.card_def, {owner, stock.zone}, def.definition->where);
      if (stock.level != 0 || !def.starts.empty()) {
        start_card(machine, card, stock.level);
      }
      if (!stock.starts.empty()) {
        set_starts(machine, stock.starts, owner, card);
      }
    }
  }
}

void start_health(Machine& machine, Unit unit, const UnitDef& def, Value given_hp, Frame& frame) {
  Value hp = given_hp != 0 ? given_hp : std::max<Value>(1, evaluate(*def.hp, frame));
  const bool has_own_max = def.max_hp != nullptr && given_hp == 0;
  const Value max_hp = has_own_max ? std::max<Value>(1, evaluate(*def.max_hp, frame)) : hp;
  hp = std::min(hp, max_hp);
  machine.state.unit(unit, kBaseMaxHp) = static_cast<std::int32_t>(max_hp);
  set_unit_slot(machine, unit, kMaxHp, max_hp);
  set_unit_slot(machine, unit, kHp, hp);
  if (def.block != nullptr) {
    set_unit_slot(machine, unit, kBlock, std::max<Value>(0, evaluate(*def.block, frame)));
  }
}

void place_heroes(Machine& machine, std::uint64_t seed) {
  const Program& program = *machine.program;
  State& state = machine.state;
  state.reset(program);
  state.generators = Generators::seeded(seed);
  set_starts(machine, program.starts, 0, 0);
  for (const Value def : program.heroes) {
    state.seats |=
        bit(spawn_unit(machine, def, kHeroSide, state.rows[0].size, 0, program.setup.where()));
  }
  state.last_original = static_cast<int>(state.cards.count() - 1);
}

}  // namespace

void start_card(Machine& machine, Card card, Value level) {
  const Program& program = *machine.program;
  const CardDef& def = program.cards[machine.state.cards[card].def];
  if (level != 0) {
    level = std::min(level, def.max_level);
    set_variable(machine, program.variables[kLevelVariable], card, level);
    set_variable(machine, program.variables[kKeptLevelVariable], card, level);
  }
  if (!def.starts.empty()) {
    set_starts(machine, def.starts, machine.state.cards[card].owner, card);
  }
}

Unit spawn_unit(Machine& machine, Value def, Value side, Value place, Value hp,
                const Location& where) {
  const Program& program = *machine.program;
  const UnitDef& linked = program.units[def];
  const Unit unit = add_unit(machine, def, side, place, where);
  Frame frame;
  machine.prepare(frame, 0);
  speak_as(frame, unit, 0);
  start_health(machine, unit, linked, hp, frame);
  for (const Start& start : linked.statuses) {
    const Status& status = program.statuses[start.index];
    set_stacks(machine, unit, status,
               std::min(std::max(evaluate(*start.value, frame), status.min), status.max));
  }
  if (!linked.starts.empty()) {
    set_starts(machine, linked.starts, unit, 0);
  }
  deal_stock(machine, unit, linked.stock);
  return unit;
}

std::shared_ptr<const State> place_heroes_ahead(const Program& program) {
  Machine machine;
  machine.program = &program;
  machine.recover();
  try {
    place_heroes(machine, 0);
  } catch (const Fault&) {
    return nullptr;
  }
  const bool has_rolled = !(machine.state.generators == Generators::seeded(0));
  return has_rolled ? nullptr : std::make_shared<const State>(std::move(machine.state));
}

void populate(Machine& machine, std::uint64_t seed) {
  const Program& program = *machine.program;
  State& state = machine.state;
  machine.recover();
  if (program.with_heroes) {
    state = *program.with_heroes;
    state.generators = Generators::seeded(seed);
  } else {
    place_heroes(machine, seed);
  }
  for (const Value def : program.enemies) {
    spawn_unit(machine, def, kEnemySide, state.rows[1].size, 0, program.setup.where());
  }
}

void lay_out_piles(Machine& machine) {
  const Program& program = *machine.program;
  for (Unit unit = 1; unit < machine.state.unit_count; ++unit) {
    const UnitDef& def = program.units[machine.state.unit(unit, kUnitDef)];
    if (def.piles.empty()) {
      continue;
    }
    if (machine.recorder != nullptr) {
      machine.recorder->open(*program.known.batch, nullptr, unit);
    }
    deal_stock(machine, unit, def.piles);
    if (machine.recorder != nullptr) {
      machine.recorder->close();
    }
  }
}

}  // namespace cardtree::rules
