#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/listeners.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/verbs.hpp"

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
  Event loss = event_for(*interpreter.program->built_ins.hp_loss, hit[kSource], hit[kTarget]);
  loss.call = hit.call;
  loss[kVia] = hit[kVia];
  loss[kFirstParam] = amount;
  loss[kByAction] = hit.action->index;
  if ((loss.action->gate & interpreter.state.present) != 0) {
    const auto mark =
        interpreter.recorder != nullptr ? interpreter.recorder->mark() : Recorder::Mark{};
    const bool admitted = admit(interpreter, loss, nullptr);
    if (interpreter.recorder != nullptr) {
      interpreter.recorder->resolve_awaited(mark, hit.node);
    }
    amount = admitted ? loss[kFirstParam] : 0;
  }
  loss.node = hit.node;
  loss[kFirstParam] = std::min<Value>(amount, interpreter.state.unit(hit[kTarget], kHp));
  if (loss[kFirstParam] > 0 && loss.action->aftermath != 0) {
    remember(interpreter, loss);
    hold(interpreter, loss);
  }
  return amount;
}

/// False if only triggers wait for the loss of HP, and none of their holders would hear of this
/// one.
bool may_matter(const Interpreter& interpreter, const Action& hp_loss, const Event& hit) {
  return hp_loss.gate != 0 || hp_loss.remembered || interpreter.holding > 0 ||
         (interpreter.recorder != nullptr && interpreter.recorder->explains()) ||
         may_hear(hp_loss.after, interpreter.state, hit);
}

template <bool MeetsBlock>
void hit(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [amount, hp_lost, blocked, overkill, prevented, felled] = slots_of<6>(event);
  const Unit target = event[kTarget];
  blocked = MeetsBlock ? spend_block(interpreter, target, amount) : 0;
  Value through = amount - blocked;
  if (through == 0) {
    return;
  }
  const Action& hp_loss = *interpreter.program->built_ins.hp_loss;
  if (((hp_loss.gate | hp_loss.aftermath) & interpreter.state.present) != 0 &&
      may_matter(interpreter, hp_loss, event)) {
    const Value allowed = pass_hp_loss(interpreter, event, through);
    prevented = std::max<Value>(0, through - allowed);
    through = allowed;
  }
  const Value hp = interpreter.state.unit(target, kHp);
  hp_lost = std::min(through, hp);
  overkill = through - hp_lost;
  felled = hp_lost == hp && hp > 0 ? 1 : 0;
  set_hp(interpreter, target, hp - hp_lost, event[kSource]);
}

void heal(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [amount, healed] = slots_of<2>(event);
  const Unit target = event[kTarget];
  const Value hp = interpreter.state.unit(target, kHp);
  healed = std::min(amount, interpreter.state.unit(target, kMaxHp) - hp);
  set_unit_slot(interpreter, target, kHp, hp + healed);
}

void gain_block(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  const Value block = interpreter.state.unit(event[kTarget], kBlock) + event[kFirstParam];
  if (block > kMaxNumber) {
    overflow(place_of(event));
  }
  set_unit_slot(interpreter, event[kTarget], kBlock, block);
}

void apply_status(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [index, stacks, before, after] = slots_of<4>(event);
  const Status& status = interpreter.program->statuses[index];
  before = interpreter.state.unit(event[kTarget], status.slot);
  if (std::abs(before + stacks) > kMaxNumber) {
    overflow(place_of(event));
  }
  after = std::min(std::max(before + stacks, status.min), status.max);
  set_stacks(interpreter, event[kTarget], status, after);
}

/// Moves the stacks towards 0, from either side.
void remove_status(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [index, stacks, removed] = slots_of<3>(event);
  const Status& status = interpreter.program->statuses[index];
  const Value before = interpreter.state.unit(event[kTarget], status.slot);
  removed = std::min(stacks, std::abs(before));
  set_stacks(interpreter, event[kTarget], status, before < 0 ? before + removed : before - removed);
}

/// The modifiers on max_hp add what they added before, until the action settles.
void set_max_hp(Interpreter& interpreter, Unit unit, Value base, const Location& where) {
  State& state = interpreter.state;
  const Value bonus = state.unit(unit, kMaxHp) - state.unit(unit, kBaseMaxHp);
  base = std::max<Value>(1, base);
  const Value max_hp = std::max<Value>(1, checked(base + bonus, where));
  state.unit(unit, kBaseMaxHp) = static_cast<std::int32_t>(base);
  set_unit_slot(interpreter, unit, kMaxHp, max_hp);
  set_unit_slot(interpreter, unit, kHp, std::min<Value>(state.unit(unit, kHp), max_hp));
}

template <bool Adds>
void store_value(Interpreter& interpreter, Event& event, const Frame& /*caller*/) {
  auto [index, operand, card, before] = slots_of<4>(event);
  const Variable& variable = interpreter.program->variables[index];
  const Value which = variable.on == On::card ? card : event[kTarget];
  before = index == kMaxHp ? interpreter.state.unit(which, kBaseMaxHp)
                           : interpreter.state.cell(variable, which);
  const Value value = Adds ? before + operand : operand;
  if (std::abs(value) > kMaxNumber) {
    overflow(place_of(event));
  }
  // A modifier on `set` may have done sums on what is really a unit or a card.
  const Value limit =
      variable.type == Kind::unit ? interpreter.state.unit_count : interpreter.state.cards.count();
  if (variable.type >= Kind::unit && (value < 0 || value >= limit)) {
    return;
  }
  if (index == kHp) {
    set_hp(interpreter, which, std::clamp<Value>(value, 0, interpreter.state.unit(which, kMaxHp)),
           event[kSource]);
  } else if (index == kMaxHp) {
    set_max_hp(interpreter, which, value, place_of(event));
  } else {
    set_variable(interpreter, variable, which, value);
  }
}

}  // namespace

std::span<const NamedVerb> value_verbs() {
  static constexpr NamedVerb kVerbs[] = {
      {"attack", hit<true>},         {"damage", hit<true>},
      {"lose_hp", hit<false>},       {"heal", heal},
      {"block", gain_block},         {"apply", apply_status},
      {"remove", remove_status},     {"set", store_value<false>},
      {"change", store_value<true>},
  };
  return kVerbs;
}

}  // namespace cardtree::rules
