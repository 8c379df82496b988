#include "core/rules/deaths.hpp"

#include "core/rules/changes.hpp"
#include "core/rules/endings.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

void resolve_deaths(Interpreter& interpreter, Mask felled) {
  State& state = interpreter.state;
  Frame engine;
  interpreter.prepare(engine, 0);
  // Listed first, since a death may summon into a row.
  const List units = list_in_order(interpreter, felled);
  for (Value place = 0; place < units.count; ++place) {
    const Unit unit = as_unit(interpreter.item(units, place));
    if (has_bit(felled & interpreter.dying, unit)) {
      Event death =
          Event{*interpreter.program->built_ins.die, as_unit(state.unit(unit, kKiller)), unit};
      const Nesting nesting{interpreter, nullptr};
      perform(interpreter, death, engine);
      interpreter.dying &= ~bit(unit);
      state.unit(unit, kKiller) = 0;
    }
  }
  if (interpreter.dying == 0 && outcome_of(*interpreter.program, state) != Outcome::ongoing) {
    state.fallen |= kEnding;
  }
}

void resize_units(Interpreter& interpreter) {
  State& state = interpreter.state;
  const BuiltIns& built_ins = interpreter.program->built_ins;
  const Value steps_left = interpreter.steps_left;
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    if (!state.standing(unit)) {
      continue;
    }
    const Value size =
        derive(interpreter, state, *built_ins.max_hp, unit, kNoCard, state.unit(unit, kBaseMaxHp));
    const Value growth = size - state.unit(unit, kMaxHp);
    if (growth == 0) {
      continue;
    }
    if (interpreter.recorder != nullptr) {
      Event event{*built_ins.resize, unit, unit};
      interpreter.recorder->open(event);
    }
    set_unit_slot(interpreter, unit, kMaxHp, size);
    set_unit_slot(interpreter, unit, kHp,
                  std::min(size, state.unit(unit, kHp) + std::max<Value>(growth, 0)));
    if (interpreter.recorder != nullptr) {
      interpreter.recorder->close();
    }
  }
  if (interpreter.program->has_steady_auras) {
    // The fast modes look less often than `Mode::full`, so a look must cost no steps.
    interpreter.steps_left = steps_left;
    interpreter.unsettled &= interpreter.mode == Mode::full ? kEveryone : ~kHasAuras;
  }
}

}  // namespace

void settle(Interpreter& interpreter, const Event* event) {
  // Taken out first, so that the triggers below settle only their own doings, and these deaths
  // come after them all.
  assert(interpreter.open_batches == 0);
  const Mask unsettled = std::exchange(interpreter.unsettled, interpreter.unsettled & kHasAuras);
  const Mask felled = unsettled & ~(kHasHeldEvents | kHasAuras);
  if (felled != 0) {
    interpreter.doubt_auras();
  }
  if (event != nullptr) {
    react(interpreter, *event);
  }
  if ((unsettled & kHasHeldEvents) != 0) {
    react_to_held(interpreter);
  }
  if (felled != 0) {
    resolve_deaths(interpreter, felled);
  }
  if ((interpreter.unsettled & kHasAuras) != 0) {
    resize_units(interpreter);
  }
}

}  // namespace cardtree::rules
