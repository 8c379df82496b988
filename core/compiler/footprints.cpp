#include "core/compiler/footprints.hpp"

#include <set>

#include "core/compiler/expressions.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

/// The slots of units share the bits below these.
constexpr Slot kSlotBits = 58;
constexpr Footprint kBattleValues = bit(58);
constexpr Footprint kCardValues = bit(59);
constexpr Footprint kCardPlaces = bit(60);
/// Which units there are and where, and which of them have fallen.
constexpr Footprint kRoster = bit(61);
/// Stands for all that has no bit of its own. Any effect may change it.
constexpr Footprint kTheRest = bit(62);
constexpr Footprint kWholeState = kEveryone;

Footprint reads_of(const Program& program, const Expr* expr, int values_open = 0);

Footprint reads_of_rules(const Program& program, const Action& action, int values_open) {
  Footprint read = 0;
  for (const Rule& rule : action.modifiers.rules) {
    if (rule.held_by == Rule::HeldBy::card) {
      read |= (rule.zones & ~relic_zones(program)) == 0 ? kRelicPlaces : kCardPlaces | kRelicPlaces;
      read |= rule.stacks != 0 ? kCardValues : 0;
    } else if (rule.held_by == Rule::HeldBy::status) {
      read |= footprint_of_slot(rule.stacks);
    }
    // An event's own source and target stand for as long as it goes on.
    read |= rule.filter.owner == Rule::Owner::anyone ? kRoster : 0;
    for (const Expr* expr : {rule.filter.event_test, rule.filter.condition, rule.operand}) {
      read |= reads_of(program, expr, values_open);
    }
  }
  return read;
}

/// What an operation reads, beside its operands.
Footprint own_reads(const Program& program, const Expr& expr, int values_open) {
  switch (expr.operation.opcode()) {
    case Opcode::unit_slot:
    case Opcode::local_unit_slot:
      return footprint_of_slot(static_cast<Slot>(expr.value));
    case Opcode::battle_slot:
    case Opcode::turn:
      return kBattleValues;
    case Opcode::card_slot:
    case Opcode::local_card_slot:
    case Opcode::card_has:
    case Opcode::local_card_has:
      return kCardValues;
    case Opcode::standing:
    case Opcode::allies:
    case Opcode::enemies:
    case Opcode::all_units:
      return kRoster;
    case Opcode::zone_cards:
    case Opcode::zone_count:
      return kCardPlaces | kRelicPlaces;
    case Opcode::unit_value: {
      const Action& value = *program.actions[expr.value];
      return values_open > 0
                 ? kWholeState
                 : reads_of(program, value.outputs[0], 1) | reads_of_rules(program, value, 1);
    }
    case Opcode::constant:
    case Opcode::local:
    case Opcode::event_slot:
    case Opcode::event_slot_is:
    case Opcode::value_if_any:
    case Opcode::equal_to:
    case Opcode::unequal_to:
    case Opcode::more_than:
    case Opcode::less_than:
    case Opcode::plus:
    case Opcode::times:
    case Opcode::local_unit_slot_is:
    case Opcode::unit_identity:
    case Opcode::unit_has:
    case Opcode::status_has:
    case Opcode::card_def:
    case Opcode::card_type:
    case Opcode::local_card_is_of_type:
    case Opcode::event_card_is_of_type:
    case Opcode::count:
    case Opcode::count_where:
    case Opcode::where:
    case Opcode::any:
      return 0;
    default:
      return expr.operation.row().purity == Purity::arithmetic ? 0 : kWholeState;
  }
}

/// `values_open` counts the derived values whose reads these are part of.
Footprint reads_of(const Program& program, const Expr* expr, int values_open) {
  if (expr == nullptr) {
    return 0;
  }
  return own_reads(program, *expr, values_open) | reads_of(program, expr->first, values_open) |
         reads_of(program, expr->second, values_open) | reads_of(program, expr->third, values_open);
}

/// Gathers all that an action may change, with the rules that it may set off.
class Writes {
 public:
  explicit Writes(const Program& program) : program_(program) {}

  /// By the calls so far.
  [[nodiscard]] Footprint so_far() const { return written_; }

  /// The rules that may come before the action's verb.
  void add_interruptions(const Action& action) {
    add(action.replacements);
    add(action.before);
    finish();
  }
  void add_whole(const Call& call) {
    add(call);
    finish();
  }

 private:
  void finish() {
    while (!unread_.empty()) {
      const Block& block = *unread_.back();
      unread_.pop_back();
      for (const Effect& effect : block) {
        if (effect.is_call()) {
          add(effect.call);
        }
        unread_.insert(unread_.end(), {&effect.body, &effect.otherwise});
        for (const Branch& branch : effect.branches) {
          unread_.push_back(&branch.effects);
        }
      }
    }
  }

  void add(const Hook& hook) {
    if (hooks_.insert(&hook).second) {
      for (const Rule& rule : hook.rules) {
        unread_.push_back(&rule.body.effects);
      }
    }
  }

  void add(const Action& action) {
    for (const Hook* hook : {&action.replacements, &action.before, &action.after}) {
      add(*hook);
    }
    if (actions_.insert(&action).second) {
      unread_.push_back(&action.body.effects);
    }
  }

  void add(const Call& call) {
    add(call.action());
    written_ |= kTheRest | written_by_verb(call);
    written_ |= program_.has_auras ? footprint_of_slot(kHp) | footprint_of_slot(kMaxHp) : 0;
  }

  [[nodiscard]] Footprint written_with(const Status& status) const {
    Footprint written = status.slot != kAlwaysZero && status.instance_card == 0
                            ? footprint_of_slot(status.slot)
                            : kWholeState;
    for (const Value index : status.variables) {
      written |= footprint_of_slot(program_.variables[index].slot);
    }
    return written;
  }

  Footprint written_by_verb(const Call& call) {
    const Action& action = call.action();
    const BuiltIns& built_ins = program_.built_ins;
    const auto is = [&](auto... verbs) { return ((action.verb == verbs) || ...); };
    const Footprint intent = footprint_of_slot(kIntent) | footprint_of_slot(kAim) |
                             footprint_of_slot(kCursor) | footprint_of_slot(kPhase);
    if (action.verb == nullptr) {
      return action.run == run_pack_action ? 0 : kWholeState;
    }
    if (action.verb->hit != Hit::none) {
      add(*built_ins.hp_loss);
      add(*built_ins.die);
      return footprint_of_slot(kHp) | footprint_of_slot(kBlock) | footprint_of_slot(kDead) |
             intent | kRoster;
    }
    if (is(verb_row("block"), verb_row("heal"))) {
      return footprint_of_slot(is(verb_row("block")) ? kBlock : kHp);
    }
    if (is(verb_row("apply"), verb_row("remove"))) {
      return written_with(program_.statuses[call.prototype[kFirstParam]]);
    }
    if (action.verb->assigns && call.prototype[kFirstParam] >= kBlock) {
      const Variable& variable = program_.variables[call.prototype[kFirstParam]];
      const Footprint elsewhere = variable.on == On::card ? kCardValues : kBattleValues;
      return variable.on == On::unit ? footprint_of_slot(variable.slot) : elsewhere;
    }
    if (is(verb_row("draw"))) {
      add(*built_ins.draw_card);
      add(*built_ins.reshuffle);
      return kCardPlaces;
    }
    if (is(verb_row("move_card"), verb_row("create"))) {
      return kCardPlaces | kRelicPlaces;
    }
    return is(verb_row("intend"), verb_row("plan")) ? intent : kWholeState;
  }

  const Program& program_;
  Footprint written_ = 0;
  std::vector<const Block*> unread_;
  std::set<const Hook*> hooks_;
  std::set<const Action*> actions_;
};

/// Goes through the effects of a `fixed` cast in order. They may be run on the live state if none
/// of their amounts reads what an earlier one may have changed.
class FreezeCheck {
 public:
  explicit FreezeCheck(const Program& program) : program_(program), writes_(program) {}

  bool is_needless_for(const Block& effects, int depth = 0) {
    constexpr int kDeepest = 4;
    return effects.empty() ||
           (depth <= kDeepest && std::ranges::all_of(effects, [&](const Effect& effect) {
              return is_needless_for(effect, depth);
            }));
  }

 private:
  [[nodiscard]] bool is_unchanged(Footprint read) const { return (read & writes_.so_far()) == 0; }

  bool is_needless_for(const Effect& effect, int depth) {
    using Form = Effect::Form;
    if (effect.is_call()) {
      return is_needless_for(effect.call, depth);
    }
    if (effect.form == Form::branch) {
      return is_needless_for(effect.body, depth + 1) &&
             is_needless_for(effect.otherwise, depth + 1);
    }
    if (effect.form == Form::let || effect.form == Form::repeat) {
      const Action* modified = effect.form == Form::repeat ? program_.built_ins.repeat : nullptr;
      if (!is_unchanged(reads_of(program_, effect.subject) |
                        (modified != nullptr ? reads_of_modifiers(program_, *modified) : 0))) {
        return false;
      }
    } else if (effect.form != Form::for_each && effect.form != Form::choose) {
      return false;
    }
    // A loop's second round follows its first.
    for (int round = 0; round < 2; ++round) {
      if (!is_needless_for(effect.body, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  bool is_needless_for(const Call& call, int depth) {
    const Action& action = call.action();
    Footprint read = reads_of_modifiers(program_, action);
    for (const Call::Argument& argument : call.arguments) {
      read |= argument.value->type == kInteger ? reads_of(program_, argument.value) : 0;
    }
    // Between two targets of a batch, such a rule might fell the source.
    read |= action.fast.interrupters != 0 && call.to != nullptr && read != 0 ? kRoster : 0;
    writes_.add_interruptions(action);
    if (call.from != nullptr || !is_unchanged(read)) {
      return false;
    }
    writes_.add_whole(call);
    // Such a verb may go on to other actions, whose modifiers would read the frozen state too.
    return writes_.so_far() != kWholeState && is_needless_for(action.body.effects, depth + 1);
  }

  const Program& program_;
  Writes writes_;
};

}  // namespace

Footprint footprint_of_slot(Slot unit_slot) { return bit(unit_slot % kSlotBits); }

Footprint reads_of_modifiers(const Program& program, const Action& action) {
  return reads_of_rules(program, action, 0);
}

bool is_steady(const Program& program, Footprint footprint) {
  std::set<Slot> steady{kAlwaysZero, kSide, kUnitDef};
  for (const Status& status : program.statuses) {
    steady.insert(status.slot);
  }
  Footprint unsteady = kBattleValues | kCardValues | kCardPlaces | kTheRest;
  for (Slot slot = 0; slot < program.unit_row.count(); ++slot) {
    unsteady |= steady.contains(slot) ? 0 : footprint_of_slot(slot);
  }
  return (footprint & unsteady) == 0 && !program.zones[program.built_ins.relics].playable;
}

bool is_steady(const Program& program, const Expr& expr) {
  return is_steady(program, reads_of(program, &expr));
}

void find_needless_freezes(Program& program) {
  const auto check = [&](bool fixed, Body& body) {
    body.needs_freezing = fixed && !FreezeCheck{program}.is_needless_for(body.effects);
  };
  for (CardDef& card : program.cards) {
    check(card.fixed, card.body);
  }
  for (UnitDef& unit : program.units) {
    for (Move& move : unit.moves) {
      check(move.fixed, move.body);
    }
  }
}

}  // namespace cardtree::compiler
