#include "core/rules/departures.hpp"

#include "core/rules/boards.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// The units that the command in hand still has business with.
Mask busy_units(const Interpreter& interpreter) {
  Mask busy = interpreter.dying | interpreter.unsettled;
  const auto note = [&](const Event& event) { busy |= bit(event.source()) | bit(event.target()); };
  std::ranges::for_each(interpreter.held_events, note);
  std::ranges::for_each(interpreter.staged, note);
  for (const Reaction& reaction : interpreter.reactions) {
    busy |= bit(reaction.owner);
  }
  for (const Deferred& entry : interpreter.deferred) {
    busy |= bit(entry.reaction.owner);
    note(entry.event);
  }
  return busy;
}

/// The one that joined first among those that nothing waits on. If it can be, it is one that fell
/// before this command, since no running effect can be that unit's.
Unit unit_to_forget(const Interpreter& interpreter) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const Mask spare = (state.rows[0].members | state.rows[1].members) & state.fallen &
                     ~(state.seats | first_heroes(program) | busy_units(interpreter));
  const auto rank = [&](Unit unit) {
    return std::pair{!has_bit(interpreter.fallen_at_start, unit), state.public_id(unit).index};
  };
  Unit found = kNoUnit;
  for (const Unit unit : UnitsIn{spare}) {
    const bool comes_back =
        state.unit(unit, kGone) == 0 &&
        (state.unit(unit, program.variables[program.engine.lingers].slot) != 0 ||
         state.unit(unit, program.variables[program.engine.revives_in].slot) != 0);
    if (!comes_back && (found == kNoUnit || rank(unit) < rank(found))) {
      found = unit;
    }
  }
  return found;
}

/// Takes a unit out of its row, and retires its UnitId.
void depart(Interpreter& interpreter, Unit unit) {
  State& state = interpreter.state;
  Row& row = state.rows[state.is_enemy(unit) ? 1 : 0];
  const std::span members{row.units.data(), row.size};
  const auto place = std::ranges::find(members, unit);
  if (interpreter.recorder != nullptr) {
    record_unit_value(interpreter, unit, interpreter.program->variables[kGone], 1);
    interpreter.recorder->change(Change::Kind::unit_move, unit, place - members.begin(), -1).field =
        "place";
  }
  std::rotate(place, place + 1, members.end());
  --row.size;
  row.members &= ~bit(unit);
  state.departed.push_back(
      {state.public_id(unit), static_cast<std::uint16_t>(state.unit(unit, kUnitDef))});
}

/// A forgotten card lies in no zone, and no rule of its own is active.
void forget_cards(Interpreter& interpreter, Unit owner) {
  State& state = interpreter.state;
  for (Value zone = 1; zone < state.zone_count; ++zone) {
    const Value pile = state.pile(owner, zone);
    while (state.piles.size(pile) > 0) {
      const Card card = state.piles[pile].back();
      drop_rules(state, card);
      move_card(interpreter, card, kFirstUnit, 0);
    }
  }
}

/// Makes none of every variable and past action that names the unit.
void forget_mentions(Interpreter& interpreter, Unit unit) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  for (const Variable& variable : program.variables) {
    if (variable.type == Kind::unit) {
      for_each_holder(state, variable, [&](Value which) {
        if (state.cell(variable, which) == unit) {
          set_variable(interpreter, variable, which, kNoUnit);
        }
      });
    }
  }
  state.history.rewrite([&](PastEvent& past) {
    const Action& action = *program.actions[past.action];
    for (Slot slot = kSource; slot < action.slots_end(); ++slot) {
      const bool is_unit =
          slot < kVia || (slot >= kFirstParam && action.at(slot).type == Type{Kind::unit});
      std::int32_t& value = past.slots[static_cast<std::size_t>(slot)];
      value = is_unit && value == unit ? 0 : value;
    }
  });
}

/// Takes the aim off every intent that is aimed at the unit, and returns whose they are.
Mask drop_aims_at(Interpreter& interpreter, Unit target) {
  const State& state = interpreter.state;
  Mask aimers = 0;
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    if (state.unit(unit, kAim) == target) {
      set_intent(interpreter, unit, state.unit(unit, kIntent), kNoUnit);
      aimers |= bit(unit);
    }
  }
  return aimers;
}

/// A snapshot's newcomer starts with nothing, so all that the unit has is a change to it.
void record_all_of(Interpreter& interpreter, Unit unit) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  for (const Variable& variable : program.variables) {
    if (variable.on == On::unit && !variable.shown_as.empty()) {
      const Value value = std::exchange(state.unit(unit, variable.slot), 0);
      record_unit_value(interpreter, unit, variable, value);
      state.unit(unit, variable.slot) = static_cast<std::int32_t>(value);
    }
  }
  for (const Value index : program.statuses_in_order) {
    const Status& status = program.statuses[index];
    record_stacks(interpreter, unit, status, 0, state.unit(unit, status.slot));
  }
  for (Value zone = 1; zone < state.zone_count; ++zone) {
    const auto pile = state.piles[state.pile(unit, zone)];
    std::vector<Card> cards{pile.begin(), pile.end()};
    if (program.zones[zone].secret) {
      std::ranges::sort(cards);
    }
    Value place = 0;
    for (const Card card : cards) {
      interpreter.recorder->move(card, zone, {unit, zone, place++});
    }
  }
}

/// Where the target of a `change_side` will stand; none if it cannot. 0 is off the board.
std::optional<Value> tile_on_other_side(const Interpreter& interpreter, const Event& event) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  Newcomer unit = as_newcomer(program, state, event.target());
  unit.side = unit.side == kHeroSide ? kEnemySide : kHeroSide;
  const Value named = event[slot_of("change_side.tile")];
  const Value wanted = named != 0 ? named : tile_of(program, state, event.target());
  if (wanted == 0 || fits_on(program, state, unit, wanted)) {
    return wanted;
  }
  const Value first = named == 0 ? first_fitting_tile(program, state, unit) : 0;
  return first != 0 ? std::optional{first} : std::nullopt;
}

}  // namespace

Unit forget_a_unit(Interpreter& interpreter) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  const Unit unit = unit_to_forget(interpreter);
  if (unit == kNoUnit) {
    return kNoUnit;
  }
  drop_aims_at(interpreter, unit);
  forget_mentions(interpreter, unit);
  forget_cards(interpreter, unit);
  for (const Status& status : program.statuses) {
    if (status.rule_set.presence != 0) {
      hold_rules(state, status.rule_set, unit, false);
    }
  }
  if (const RuleSet& own = program.units[state.unit(unit, kUnitDef)].rule_set; own.presence != 0) {
    hold_rules(state, own, unit, false);
  }
  depart(interpreter, unit);
  std::ranges::copy(program.unit_row, &state.unit(unit, 0));
  state.fallen &= ~bit(unit);
  interpreter.fallen_at_start &= ~bit(unit);
  return unit;
}

bool verbs::can_change_side(const Interpreter& interpreter, const Event& event) {
  const Mask bound = interpreter.state.seats | first_heroes(*interpreter.program);
  return !has_bit(interpreter.program->has_party || interpreter.state.run ? bound
                                                                          : interpreter.state.seats,
                  event.target()) &&
         tile_on_other_side(interpreter, event).has_value();
}

void verbs::change_side(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  if (!can_change_side(interpreter, event)) {
    return;
  }
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  const Unit unit = event.target();
  const Value side = state.is_enemy(unit) ? kHeroSide : kEnemySide;
  const Value tile = tile_on_other_side(interpreter, event).value_or(0);
  const Value move = state.unit(unit, kIntent);
  set_intent(interpreter, unit, 0, kNoUnit);
  const Mask aimers = drop_aims_at(interpreter, unit);

  depart(interpreter, unit);
  join_side(interpreter, unit, side, state.rows[side == kHeroSide ? 0 : 1].size, place_of(event));
  if (program.engine.tile != 0) {
    state.cell(program.variables[program.engine.tile], unit) = static_cast<std::int32_t>(tile);
  }
  if (interpreter.recorder != nullptr) {
    record_all_of(interpreter, unit);
  }
  take_orders_from(interpreter, unit, event.source());
  event[slot_of("change_side.unit")] = unit;

  intend_move(interpreter, unit, move);
  for (const Unit aimer : UnitsIn{aimers}) {
    intend_move(interpreter, aimer, state.unit(aimer, kIntent));
  }
  // As after a death, this makes `settle` look whether a side is left empty.
  interpreter.unsettled |= bit(unit);
}

}  // namespace cardtree::rules
