#include "core/compiler/folding.hpp"

#include "core/compiler/expressions.hpp"
#include "core/rules/interpreter.hpp"

namespace cardtree::compiler {
namespace {

bool is_any_of(Operation operation, std::initializer_list<Opcode> opcodes) {
  return std::ranges::find(opcodes, operation.opcode()) != opcodes.end();
}

void become(Expr& expr, Value value) {
  expr = {.operation = Opcode::constant, .value = value, .type = expr.type, .where = expr.where};
}

void become(Expr& expr, const Expr& other) {
  const Type type = expr.type;
  expr = other;
  expr.type = type;
}

/// The operand that the whole must equal, if constants decide that; else null.
const Expr* deciding_operand(const Expr& expr) {
  const bool is_and = expr.operation == Opcode::logical_and;
  if (is_and || expr.operation == Opcode::logical_or) {
    if (is_constant(expr.first)) {
      return (expr.first->value != 0) == is_and ? expr.second : expr.first;
    }
    return is_constant(expr.second) && (expr.second->value != 0) == is_and ? expr.first : nullptr;
  }
  if (expr.operation == Opcode::conditional && is_constant(expr.first)) {
    return expr.first->value != 0 ? expr.second : expr.third;
  }
  const bool keeps_all =
      expr.operation == Opcode::where && is_constant(expr.second) && expr.second->value != 0;
  return keeps_all ? expr.first : nullptr;
}

/// Whether it is false or empty because of what this battle can never hold.
bool is_never_met(const Program& program, const Expr& expr) {
  if (expr.operation == Opcode::card_has) {
    return !program.keywords[expr.value].on_cards && is_inert(expr.first);
  }
  if (expr.operation == Opcode::where) {
    return is_constant(expr.second) && expr.second->value == 0 && is_inert(expr.first);
  }
  return expr.operation == Opcode::equal && expr.first->operation == Opcode::card_type &&
         is_constant(expr.second) && is_inert(expr.first->first) &&
         std::ranges::count(program.cards, expr.second->value, &CardDef::type) == 0;
}

void fold_logic(const Program& program, Expr& expr) {
  if (is_never_met(program, expr)) {
    become(expr, 0);
  } else if (const Expr* operand = deciding_operand(expr)) {
    become(expr, *operand);
  }
}

/// A value that nothing modifies is its base, though read from none it is still 0.
void fold_value(const Program& program, Expr& expr) {
  if (expr.operation != Opcode::unit_value || expr.first->operation != Opcode::local) {
    return;
  }
  const Action& value = *program.actions[expr.value];
  if (value.heard_before == 0 && is_constant(value.outputs[0])) {
    expr.operation = Opcode::value_if_any;
    expr.local = std::exchange(expr.first, nullptr)->local;
    expr.value = std::max(value.outputs[0]->value, value.slots[0].min);
  }
}

/// Makes a comparison with a constant one step, with its operand if that is a common one.
void fuse_equality(Expr& expr) {
  const Expr& left = *expr.first;
  const bool is_type = left.operation == Opcode::card_type;
  const Expr& read = is_type ? *left.first : left;
  expr.value = std::exchange(expr.second, nullptr)->value;
  if (read.operation == Opcode::event_slot) {
    expr.operation = is_type ? Opcode::event_card_is_of_type : Opcode::event_slot_is;
    expr.local = static_cast<Slot>(read.value);
    expr.first = nullptr;
  } else if (read.operation == (is_type ? Opcode::local : Opcode::local_unit_slot)) {
    expr.operation = is_type ? Opcode::local_card_is_of_type : Opcode::local_unit_slot_is;
    expr.local = read.local;
    expr.first = is_type ? nullptr : expr.first;
  } else {
    expr.operation = Opcode::equal_to;
  }
}

/// `zone.where(it.has.keyword)`, and the same with `not`.
void fuse_filter(const Program& program, Expr& expr) {
  const bool is_negated = expr.second->operation == Opcode::logical_not;
  const Expr* test = is_negated ? expr.second->first : expr.second;
  if (test->operation == Opcode::local_card_has && test->local == expr.local &&
      !program.zones[expr.first->value].secret) {
    expr = {.operation = Opcode::zone_cards_with,
            .value = expr.first->value,
            .first = expr.first->first,
            .second = test,
            .third = is_negated ? test : nullptr,
            .type = expr.type,
            .traits = expr.traits,
            .where = expr.where};
  }
}

/// Makes a sum, product or comparison of whole numbers one step, if either operand is a constant.
void fuse_constant(Expr& expr) {
  const bool is_right = is_constant(expr.second);
  if (is_right == is_constant(expr.first) || (expr.operation == Opcode::subtract && !is_right)) {
    return;
  }
  const Value constant = (is_right ? expr.second : expr.first)->value;
  const auto become_fused = [&](Opcode opcode, Value value) {
    expr.operation = opcode;
    expr.value = value;
    expr.first = is_right ? expr.first : expr.second;
    expr.second = nullptr;
  };
  if (is_any_of(expr.operation, {Opcode::add, Opcode::subtract})) {
    become_fused(Opcode::plus, expr.operation == Opcode::add ? constant : -constant);
  } else if (expr.operation == Opcode::multiply) {
    become_fused(Opcode::times, constant);
  } else if (expr.operation == Opcode::at_most) {
    is_right ? become_fused(Opcode::less_than, constant + 1)
             : become_fused(Opcode::more_than, constant - 1);
  } else {
    become_fused(
        (expr.operation == Opcode::more) == is_right ? Opcode::more_than : Opcode::less_than,
        constant);
  }
}

/// Puts a common operand into the operation itself.
void fuse(const Program& program, Expr& expr) {
  const Operation operation = expr.operation;
  if (is_any_of(operation, {Opcode::unit_slot, Opcode::card_slot, Opcode::card_has}) &&
      expr.first->operation == Opcode::local) {
    const Opcode of_card =
        operation == Opcode::card_slot ? Opcode::local_card_slot : Opcode::local_card_has;
    expr.operation = operation == Opcode::unit_slot ? Opcode::local_unit_slot : of_card;
    expr.local = std::exchange(expr.first, nullptr)->local;
  } else if (operation == Opcode::equal && is_constant(expr.second)) {
    fuse_equality(expr);
  } else if (operation == Opcode::unequal && is_constant(expr.second)) {
    expr.operation = Opcode::unequal_to;
    expr.value = std::exchange(expr.second, nullptr)->value;
  } else if (is_any_of(operation, {Opcode::add, Opcode::subtract, Opcode::multiply, Opcode::less,
                                   Opcode::at_most, Opcode::more})) {
    fuse_constant(expr);
  } else if (operation == Opcode::where && expr.first->operation == Opcode::zone_cards) {
    fuse_filter(program, expr);
  }
}

}  // namespace

bool is_inert(const Expr* expr) {
  return expr == nullptr ||
         (expr->operation.row().purity == Purity::inert && is_inert(expr->first));
}

void fold_arithmetic(Expr& expr) {
  const auto is_known = [](const Expr* operand) {
    return operand == nullptr || is_constant(operand);
  };
  if (expr.operation.row().purity != Purity::arithmetic ||
      !std::ranges::all_of(std::array{expr.first, expr.second, expr.third}, is_known)) {
    return;
  }
  try {
    Frame unused{};
    become(expr, evaluate(expr, unused));
  } catch (const Fault&) {
    return;
  }
}

void fold(const Program& program, Expr& expr, bool has_levels) {
  if (!has_levels && reads_level(expr) && is_inert(expr.first)) {
    become(expr, 0);
  }
  fold_value(program, expr);
  fold_arithmetic(expr);
  fold_logic(program, expr);
  fuse(program, expr);
}

}  // namespace cardtree::compiler
