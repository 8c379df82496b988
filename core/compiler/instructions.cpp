#include "core/compiler/instructions.hpp"

#include <ranges>

#include "core/compiler/call_steps.hpp"
#include "core/compiler/expressions.hpp"
#include "core/rules/adjustments.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/steps.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

using Form = Effect::Form;

constexpr Slot kFrameEnd = kFirstLocal + kMaxLocals;
/// The most locals of its caller that an action may write over, and so the most spare slots that
/// one effect takes.
constexpr Slot kMostPutBy = 3;
constexpr Slot kMostSpares = 1 + steps::kSparesToEnterAny + kMostPutBy;

/// One past the last slot of the frame that an expression or a block uses.
Slot end_of_locals(const Expr* expr) {
  if (expr == nullptr) {
    return kFirstLocal;
  }
  Slot end = expr->operation.row().local == LocalUse::frame ? expr->local + 1 : 0;
  for (const Expr* operand : {expr->first, expr->second, expr->third}) {
    end = std::max(end, end_of_locals(operand));
  }
  for (const Expr* item : expr->items) {
    end = std::max(end, end_of_locals(item));
  }
  return end;
}

Slot end_of_locals(const Block& block) {
  Slot end = kFirstLocal;
  for (const Effect& effect : block) {
    const Call& call = effect.call;
    const Question& question = effect.question;
    end = std::max({end, effect.local + 1, call.target_slot + 1, end_of_locals(effect.body),
                    end_of_locals(effect.otherwise),
                    call.bound != 0 ? call.bound + call.action().slots_end() - kFirstParam : 0});
    for (const Expr* expr : {effect.subject, call.from, call.to, call.cards, question.chooser,
                             question.min, question.max}) {
      end = std::max(end, end_of_locals(expr));
    }
    for (const Call::Argument& argument : call.arguments) {
      end = std::max(end, end_of_locals(argument.value));
    }
    for (const Branch& branch : effect.branches) {
      end = std::max({end, branch.local + 1, end_of_locals(branch.test),
                      end_of_locals(branch.items), end_of_locals(branch.effects)});
    }
  }
  return end;
}

Slot end_of_locals(const Body& body) {
  return std::max(body.locals_end, end_of_locals(body.effects));
}

/// How many levels of effects a block has, if instructions can stand for all its flow forms and
/// there are no more than `room` effects, which it counts down; else nothing.
std::optional<Slot> levels_within(const Block& block, int& room) {
  Slot levels = 0;
  for (const Effect& effect : block) {
    const bool has_own_blocks = effect.form == Form::loop || effect.form == Form::random ||
                                effect.form == Form::batch || effect.form == Form::defer ||
                                effect.form == Form::choose_one;
    const auto body = levels_within(effect.body, --room);
    const auto otherwise = levels_within(effect.otherwise, room);
    if (has_own_blocks || room < 0 || !body || !otherwise) {
      return std::nullopt;
    }
    levels = std::max({levels, *body + 1, *otherwise + 1});
  }
  return levels;
}

const Steps& steps_to_enter(const Call& call) {
  if (call.action().param_count > 0) {
    return steps::kEnterAny;
  }
  if (call.action().phase) {
    return steps::kEnterPhase;
  }
  return call.aims_at_nobody() && call.skips_fallen == 0 ? steps::kEnterBare : steps::kEnter;
}

WholeRow row_of(const Expr& units) {
  const bool has_viewer = units.first != nullptr && units.first->operation == Opcode::local;
  return {.own = units.operation != Opcode::enemies ? kEveryone : 0,
          .other = units.operation != Opcode::allies ? kEveryone : 0,
          .viewer = has_viewer ? units.first->local : -1};
}

/// Where a run of instructions leads, and which of the frame's slots it may use.
struct Context {
  const Instruction* next = nullptr;
  const Instruction* exit = nullptr;
  /// The locals of all the bodies that are open in the frame end here.
  Slot locals_end = kFirstLocal;
  /// Spare slots are taken from here down.
  Slot spare = kFrameEnd;

  [[nodiscard]] Context leading_to(const Instruction* to) const {
    Context inner = *this;
    inner.next = to;
    return inner;
  }
  Slot take_spares(Slot count) { return spare -= count; }
};

/// Writes one body's instructions from the last to the first, so that each knows its successors.
class InstructionWriter {
 public:
  InstructionWriter(Program& program, bool is_rule) : program_(program), is_rule_(is_rule) {}

  void write_whole(Body& body) {
    body.effects.entry = write(body, {.locals_end = end_of_locals(body)});
  }

 private:
  Instruction& add(const Steps& steps, const Context& context, const Effect* effect = nullptr) {
    return program_.instruction_store.emplace_back(Instruction{.steps = steps,
                                                               .next = context.next,
                                                               .other = context.next,
                                                               .exit = context.exit,
                                                               .effect = effect});
  }

  const Instruction* write(Body& body, const Context& context) {
    const Instruction* first = write(body.effects, context);
    if (body.locals_end == kFirstLocal) {
      return first;
    }
    Instruction& clear = add(steps::kClearLocals, context.leading_to(first));
    clear.slot = body.locals_end;
    return &clear;
  }

  const Instruction* write(Block& block, Context context) {
    for (Effect& effect : std::views::reverse(block)) {
      const Instruction* fast =
          context.spare - kMostSpares >= context.locals_end ? write_fast(effect, context) : nullptr;
      effect.is_fast |= fast != nullptr;
      context.next = fast != nullptr ? fast : write_plainly(effect, context);
    }
    return context.next;
  }

  /// The effect runs its own blocks, so each of those gets an entry.
  const Instruction* write_plainly(Effect& effect, const Context& context) {
    const auto give_entry = [&](Block& block) {
      if (!block.empty()) {
        Context own = context.leading_to(nullptr);
        own.exit = &add(steps::kReportStop, {});
        block.entry = write(block, own);
      }
    };
    give_entry(effect.body);
    give_entry(effect.otherwise);
    for (Branch& branch : effect.branches) {
      give_entry(branch.effects);
    }
    return &add(steps::kAnyEffect, context, &effect);
  }

  /// Null if the effect has no fast path.
  const Instruction* write_fast(Effect& effect, const Context& context) {
    if (effect.is_call()) {
      const Instruction* call = write_call(effect, context);
      Instruction reset{
          .next = context.next, .other = call, .effect = &effect, .expr = effect.call.to};
      if (call == nullptr || !pick_reset_steps(program_, effect.call, reset)) {
        return call;
      }
      reset.row = effect.call.to != nullptr ? row_of(*effect.call.to) : WholeRow{};
      return &program_.instruction_store.emplace_back(reset);
    }
    switch (effect.form) {
      case Form::branch:
        return write_test(*effect.subject, context.leading_to(write(effect.body, context)),
                          write(effect.otherwise, context));
      case Form::repeat:
      case Form::for_each:
        return write_loop(effect, context);
      case Form::let:
        return write_let(*effect.subject, effect.local, context);
      case Form::stop:
        return &add(steps::kStop, context);
      default:
        return nullptr;
    }
  }

  const Instruction* write_let(const Expr& value, Slot slot, const Context& context) {
    Instruction& let = add(steps::kLet, context);
    let.expr = &value;
    let.slot = slot;
    return &let;
  }

  const Instruction* write_test(const Expr& test, const Context& context,
                                const Instruction* otherwise) {
    if (test.operation == Opcode::truth || test.operation == Opcode::logical_not) {
      return test.operation == Opcode::truth
                 ? write_test(*test.first, context, otherwise)
                 : write_test(*test.first, context.leading_to(otherwise), context.next);
    }
    Instruction& branch = add(steps::kBranch, context);
    branch.expr = &test;
    branch.other = otherwise;
    // Any number in the rules is within this of any other.
    constexpr Value kWidest = 2 * kMaxNumber;
    const bool is_more = test.operation == Opcode::more_than;
    const Expr& read = is_more ? *test.first : test;
    if (read.operation == Opcode::local_unit_slot || read.operation == Opcode::turn) {
      branch.steps = read.operation == Opcode::turn ? steps::kBranchOnTurn : steps::kBranchOnUnit;
      branch.target = read.local;
      branch.slot = static_cast<Slot>(read.value);
      branch.value = is_more ? test.value + 1 : 0;
      branch.span = is_more ? kWidest : 0;
      if (!is_more) {
        std::swap(branch.next, branch.other);
      }
    }
    return &branch;
  }

  const Instruction* write_loop(Effect& effect, Context context) {
    const bool is_repeat = effect.form == Form::repeat;
    Instruction& again = add(is_repeat ? steps::kNextRound : steps::kNextItem, context, &effect);
    again.slot = effect.local;
    again.spare = context.take_spares(is_repeat ? 2 : 1);
    again.next = write(effect.body, context.leading_to(&again));
    Instruction& begin = program_.instruction_store.emplace_back(again);
    begin.expr = effect.subject;
    begin.steps = is_repeat ? steps::kBeginRepeat : steps::kBeginList;
    if (is_repeat && is_constant(effect.subject) && !is_adjustable(program_, effect)) {
      begin.value = std::exchange(begin.expr, nullptr)->value;
    } else if (!is_repeat && is_whole_row(effect.subject)) {
      begin.steps = steps::kBeginRow;
      begin.row = row_of(*effect.subject);
    }
    return &begin;
  }

  Instruction& add_for_call(const Steps& steps, const Effect& effect, const Context& context) {
    const Call& call = effect.call;
    Instruction& made = add(steps, context, &effect);
    made.action = &call.action();
    made.listeners = made.action->heard_before | made.action->heard_after;
    made.target = call.target_slot;
    if (is_whole_row(call.to)) {
      made.expr = call.to;
      made.row = row_of(*call.to);
    }
    return made;
  }

  const Instruction* write_call(const Effect& effect, Context context) {
    const Call& call = effect.call;
    const Action& action = call.action();
    const bool is_to_row = is_whole_row(call.to);
    if (call.from != nullptr || call.bound != 0 || call.tests_playable) {
      return nullptr;
    }
    if (effect.form == Form::signal) {
      const bool is_plain = !action.has_history && action.slots.empty() && call.cards == nullptr &&
                            call.skips_fallen == kEveryone && (call.to == nullptr || is_to_row);
      return is_plain
                 ? &add_for_call(is_to_row ? steps::kSignalRow : steps::kSignal, effect, context)
                 : nullptr;
    }
    if (call.cards != nullptr) {
      Instruction move{.next = context.next, .effect = &effect};
      if (!pick_move_steps(program_, call, move)) {
        return nullptr;
      }
      move.other = &add(steps::kAnyEffect, context, &effect);
      return &program_.instruction_store.emplace_back(move);
    }
    if (call.to == nullptr) {
      return write_call_at(effect, call.target_slot, context);
    }
    const Slot target = context.take_spares(1);
    const Instruction* single =
        is_to_row || !call.to->type.is_list ? write_call_at(effect, target, context) : nullptr;
    if (single == nullptr || !is_to_row) {
      return single != nullptr ? write_let(*call.to, target, context.leading_to(single)) : nullptr;
    }
    Instruction& pick = add_for_call(steps::kPickLoneUnit, effect, context.leading_to(single));
    const bool needs_no_event = action.run == run_pack_action && action.slots.empty() &&
                                action.heard_after == 0 && !action.phase;
    pick.spare = target;
    pick.other =
        &add_for_call(needs_no_event ? steps::kCallOnRow : steps::kAnyEffect, effect, context);
    if (single->steps != steps::kPlan) {
      return &pick;
    }
    Instruction& all = add_for_call(steps::kPlanRow, effect, context);
    all.other = pick.other;
    return &all;
  }

  /// A call whose one target is in a slot of the frame.
  const Instruction* write_call_at(const Effect& effect, Slot target, const Context& context) {
    if (const Instruction* written_out = write_out(effect, target, context)) {
      return written_out;
    }
    Instruction call{.next = context.next,
                     .exit = context.exit,
                     .effect = &effect,
                     .target = target,
                     .action = &effect.call.action()};
    return pick_verb_steps(program_, effect.call, call)
               ? &program_.instruction_store.emplace_back(call)
               : nullptr;
  }

  /// Whether the action's effects may run in their caller's frame. A rule's frame has an event,
  /// which they must not see.
  bool can_write_out(const Call& call, const Context& context) {
    const Action& action = call.action();
    if (is_rule_ || action.run != run_pack_action || action.is_signal || action.heard_after != 0 ||
        !action.outputs.empty() || action.param_count > 1 ||
        std::ranges::count(open_, &action) > 0) {
      return false;
    }
    int room = room_;
    const std::optional<Slot> levels = levels_within(action.body.effects, room);
    const Slot end = levels ? end_of_locals(action.body) : 0;
    if (!levels || std::min(end, context.locals_end) - kFirstLocal > kMostPutBy ||
        context.spare - (*levels + 1) * kMostSpares < std::max(end, context.locals_end)) {
      return false;
    }
    room_ = room;
    return true;
  }

  /// Writes a pack's action out in place of its call. Null if it cannot be.
  const Instruction* write_out(const Effect& effect, Slot target, const Context& outer) {
    const Call& call = effect.call;
    if (!can_write_out(call, outer)) {
      return nullptr;
    }
    Action& action = *program_.actions[call.action().index];
    const bool is_any = action.param_count > 0 || action.phase;
    Context inner = outer;
    const Slot end = end_of_locals(action.body);
    inner.locals_end = std::max(end, outer.locals_end);
    const Slot put_by = std::min(end, outer.locals_end) - kFirstLocal;
    const Slot locals = inner.take_spares(put_by);
    Instruction& leave = add_for_call(is_any ? steps::kLeaveAny : steps::kLeave, effect, outer);
    leave.spare = inner.take_spares(is_any ? steps::kSparesToEnterAny : steps::kSparesToEnter);
    inner.next = inner.exit = write_copies(locals, kFirstLocal, put_by, &leave);
    open_.push_back(&action);
    const Instruction* first = write_copies(kFirstLocal, locals, put_by, write(action.body, inner));
    open_.pop_back();

    Instruction& enter = program_.instruction_store.emplace_back(leave);
    enter.steps = steps_to_enter(call);
    enter.next = first;
    enter.target = target;
    enter.listeners = call.heard_before;
    enter.expr = call.arguments.empty() ? nullptr : call.arguments[0].value;
    enter.value = call.prototype[kFirstParam];
    return &enter;
  }

  const Instruction* write_copies(Slot from, Slot to, Slot count, const Instruction* next) {
    for (Slot place = 0; place < count; ++place) {
      Instruction& copy = add(steps::kCopySlot, {.next = next});
      copy.target = from + place;
      copy.slot = to + place;
      next = &copy;
    }
    return next;
  }

  Program& program_;
  bool is_rule_;
  /// The actions that are being written out, and how many more of their effects this body may take.
  std::vector<const Action*> open_;
  int room_ = 64;
};

}  // namespace

void write_instructions(Program& program, Body& body, bool is_rule) {
  InstructionWriter{program, is_rule}.write_whole(body);
}

}  // namespace cardtree::compiler
