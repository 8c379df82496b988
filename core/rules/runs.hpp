#pragma once

#include "core/rules/interpreter.hpp"

/// How a run goes from room to room. docs/runs.md describes it for authors.
namespace cardtree::rules {

/// Makes the first act's map, and does the run's `start` effects.
void begin_run(Interpreter& interpreter);
/// The command `go`. After a victory it leaves the battle and gives the rewards. On the map it
/// enters the room at the end of the way with this place among `RunState::ways`.
void go_on(Interpreter& interpreter, Value way);
/// Stops the run after a battle that was not lost. True if that was the last, so that the run ends
/// as it did.
bool note_victory(Interpreter& interpreter, Outcome result);

/// Turns on the rules of the run's act, room and battle, in a state that was built anew.
void hold_run_rules(const Program& program, State& state);
/// Throws a Fault unless this is a run and no battle is being fought.
RunState& run_between_battles(Interpreter& interpreter, const Event& event);

/// Builds the state anew with only what lasts the run: the heroes, their decks, relics and potions,
/// and the variables that say so. Units and cards are numbered from the start again.
void keep_what_lasts(Interpreter& interpreter);
/// Notes, for each card, the hero whose deck it is in, if the program reads that.
void mark_decks(Interpreter& interpreter, Value zone);

/// Fills `map` with paths and rooms.
void generate_map(Interpreter& interpreter, const MapDef& def, Map& map);

/// Whether a map or a pool may offer the room now.
bool is_on_offer(Interpreter& interpreter, Value room, Unit hero);
/// An item of the pool, by weight; 0 if it has none to give.
Value pick_from_pool(Interpreter& interpreter, Value pool, Unit hero);

/// The hero in whose deck a card is, wherever it lies in a battle; else none.
inline Unit deck_owner(const Program& program, const State& state, Card card) {
  const RunBuiltIns& built_ins = program.run_built_ins;
  const CardPlace place = state.cards[card];
  return place.zone == built_ins.deck
             ? place.owner
             : as_unit(state.cell(program.variables[built_ins.in_deck], card));
}

/// The hero as whom a run's own effects are done.
inline Unit leader_of(const State& state) {
  const Mask standing = state.seats & ~state.fallen;
  return standing != 0 ? first_unit(standing) : kFirstUnit;
}

}  // namespace cardtree::rules
