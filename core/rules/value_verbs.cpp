#include "core/rules/changes.hpp"
#include "core/rules/listeners.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

Value spend_block(Interpreter& interpreter, Unit target, Value amount) {
  const Value block = interpreter.state.unit(target, kBlock);
  const Value blocked = std::min(block, amount);
  if (blocked > 0) {
    set_unit_slot(interpreter, target, kBlock, block - blocked);
  }
  return blocked;
}

/// Lets the rules on `hp_loss` have their say about a hit. Returns what is left of the amount.
[[gnu::noinline]] Value pass_hp_loss(Interpreter& interpreter, const Event& hit, Value amount) {
  constexpr Slot kLoss = slot_of("hp_loss.amount");
  Event loss{*interpreter.program->built_ins.hp_loss, hit.source(), hit.target()};
  loss.call = hit.call;
  loss[kVia] = hit.via();
  loss[kLoss] = amount;
  loss[slot_of("hp_loss.by")] = hit.action->index;
  if ((loss.action->heard_before & interpreter.state.present) != 0) {
    const auto mark =
        interpreter.recorder != nullptr ? interpreter.recorder->mark() : Recorder::Mark{};
    const bool admitted = (interpreter.mode != Mode::full && admit_simply(interpreter, loss)) ||
                          admit(interpreter, loss, nullptr);
    if (interpreter.recorder != nullptr) {
      interpreter.recorder->resolve_awaited(mark, hit.node);
    }
    amount = admitted ? loss[kLoss] : 0;
  }
  loss.node = hit.node;
  loss[kLoss] = std::min<Value>(amount, interpreter.state.unit(hit.target(), kHp));
  if (loss[kLoss] > 0 && loss.action->heard_after != 0) {
    if (loss.action->has_history) {
      add_to_history(interpreter, loss);
    }
    hold(interpreter, loss);
  }
  return amount;
}

/// False if only `after` triggers name `hp_loss`, and none of them would hear of this hit.
bool may_matter(const Interpreter& interpreter, const Action& hp_loss, const Event& hit) {
  return hp_loss.heard_before != 0 || hp_loss.has_history || interpreter.open_batches > 0 ||
         (interpreter.recorder != nullptr && interpreter.recorder->explains()) ||
         may_hear(hp_loss.after, interpreter.state, hit.source(), hit.target());
}

/// All three hits have the slots of `attack`.
[[gnu::always_inline]] inline void take_hp(Interpreter& interpreter, Event& hit, Value amount) {
  if (amount == 0) {
    return;
  }
  const Action& hp_loss = *interpreter.program->built_ins.hp_loss;
  if (((hp_loss.heard_before | hp_loss.heard_after) & interpreter.state.present) != 0 &&
      may_matter(interpreter, hp_loss, hit)) {
    const Value allowed = pass_hp_loss(interpreter, hit, amount);
    hit[slot_of("attack.prevented")] = std::max<Value>(0, amount - allowed);
    amount = allowed;
  }
  const Value hp = interpreter.state.unit(hit.target(), kHp);
  const Value lost = std::min(amount, hp);
  hit[slot_of("attack.hp_lost")] = lost;
  hit[slot_of("attack.overkill")] = amount - lost;
  hit[slot_of("attack.felled")] = lost == hp && hp > 0 ? 1 : 0;
  set_hp(interpreter, hit.target(), hp - lost, hit.source());
}

/// Sets the maximum before modifiers. They keep their present bonus until `settle` runs them again.
void set_max_hp(Interpreter& interpreter, Unit unit, Value base, const Location& where) {
  State& state = interpreter.state;
  const Value bonus = state.unit(unit, kMaxHp) - state.unit(unit, kBaseMaxHp);
  base = std::max<Value>(1, base);
  const Value max_hp = std::max<Value>(1, checked(base + bonus, where));
  state.unit(unit, kBaseMaxHp) = static_cast<std::int32_t>(base);
  set_unit_slot(interpreter, unit, kMaxHp, max_hp);
  set_unit_slot(interpreter, unit, kHp, std::min<Value>(state.unit(unit, kHp), max_hp));
}

/// Does a `set` or a `change`.
[[gnu::always_inline]] inline void store_value(Interpreter& interpreter, Event& event, bool adds) {
  const Value index = event[slot_of("set.variable")];
  const Value operand = event[slot_of("set.value")];
  Value& before = event[slot_of("set.before")];
  const Variable& variable = interpreter.program->variables[index];
  const Value which = event[variable.on == On::card ? slot_of("set.card") : kTarget];
  before = index == kMaxHp ? interpreter.state.unit(event.target(), kBaseMaxHp)
                           : interpreter.state.cell(variable, which);
  const Value value = adds ? before + operand : operand;
  if (std::abs(value) > kMaxNumber) {
    overflow(place_of(event));
  }
  // A modifier on `set` may have done sums on what is really a unit or a card.
  const Value limit =
      variable.type == Kind::unit ? interpreter.state.unit_count : interpreter.state.cards.count();
  const bool names_nothing = variable.type == Kind::tile
                                 ? value != 0 && !tile_from_number(static_cast<int>(value))
                                 : value < 0 || value >= limit;
  if (variable.type >= Kind::unit && names_nothing) {
    return;
  }
  if (index == kHp) {
    set_hp(interpreter, event.target(),
           std::clamp<Value>(value, 0, interpreter.state.unit(event.target(), kMaxHp)),
           event.source());
  } else if (index == kMaxHp) {
    set_max_hp(interpreter, event.target(), value, place_of(event));
  } else {
    set_variable(interpreter, variable, which, value);
  }
}

}  // namespace

void verbs::hit_through_block(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Value amount = event[slot_of("attack.amount")];
  const Value blocked = spend_block(interpreter, event.target(), amount);
  event[slot_of("attack.blocked")] = blocked;
  take_hp(interpreter, event, amount - blocked);
}

void verbs::hit_past_block(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  take_hp(interpreter, event, event[slot_of("lose_hp.amount")]);
}

void verbs::heal(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Unit target = event.target();
  const Value hp = interpreter.state.unit(target, kHp);
  const Value healed =
      std::min(event[slot_of("heal.amount")], interpreter.state.unit(target, kMaxHp) - hp);
  event[slot_of("heal.healed")] = healed;
  set_unit_slot(interpreter, target, kHp, hp + healed);
}

void verbs::gain_block(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Value block =
      interpreter.state.unit(event.target(), kBlock) + event[slot_of("block.amount")];
  if (block > kMaxNumber) {
    overflow(place_of(event));
  }
  set_unit_slot(interpreter, event.target(), kBlock, block);
}

void verbs::apply_status(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Status& status = interpreter.program->statuses[event[slot_of("apply.status")]];
  const Value before = interpreter.state.unit(event.target(), status.slot);
  const Value sum = before + event[slot_of("apply.stacks")];
  if (std::abs(sum) > kMaxNumber) {
    overflow(place_of(event));
  }
  const Value after = std::min(std::max(sum, status.min), status.max);
  event[slot_of("apply.before")] = before;
  event[slot_of("apply.after")] = after;
  set_stacks(interpreter, event.target(), status, after);
}

/// Moves the stacks towards 0, from either side.
void verbs::remove_status(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Status& status = interpreter.program->statuses[event[slot_of("remove.status")]];
  const Value before = interpreter.state.unit(event.target(), status.slot);
  const Value removed = std::min(event[slot_of("remove.stacks")], std::abs(before));
  event[slot_of("remove.removed")] = removed;
  set_stacks(interpreter, event.target(), status, before < 0 ? before + removed : before - removed);
}

void verbs::set_value(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  store_value(interpreter, event, false);
}

void verbs::change_value(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  store_value(interpreter, event, true);
}

}  // namespace cardtree::rules
