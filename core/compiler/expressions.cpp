#include "core/compiler/expressions.hpp"

#include <fmt/core.h>

#include "core/base/fraction.hpp"
#include "core/compiler/signatures.hpp"

namespace cardtree::compiler {
namespace {

/// Whether it can only be understood by what it is compared with.
bool needs_hint(const Scope& scope, const Syntax& syntax) {
  if (syntax.kind == Syntax::Kind::list) {
    return std::ranges::all_of(syntax.operands,
                               [&](auto& item) { return needs_hint(scope, item); });
  }
  return syntax.kind == Syntax::Kind::quoted;
}

/// Compiles two operands that belong together, the self-explaining one first.
std::pair<const Expr*, const Expr*> compile_pair(Scope& scope, const Syntax& left,
                                                 const Syntax& right, Kind hint) {
  const bool swapped = needs_hint(scope, left) && !needs_hint(scope, right);
  const Expr* known = compile(scope, swapped ? right : left, hint);
  const Syntax& rest = swapped ? left : right;
  const bool keeps_hint = known->type.kind == Kind::none;
  const Kind beside = needs_hint(scope, rest) ? hint_beside(known->type) : known->type.kind;
  const Expr* other = compile(scope, rest, keeps_hint ? hint : beside);
  return swapped ? std::pair{other, known} : std::pair{known, other};
}

const Expr* compile_number(Scope& scope, const Syntax& syntax) {
  const auto number = parse_decimal(syntax.text);
  if (!number || std::abs(number->numerator) > kMaxNumber || number->denominator > kMaxNumber) {
    return failed(scope, syntax.where, "this number is too large or has too many decimals",
                  "the limit is ±2,147,483,647, and 9 digits in all for a decimal");
  }
  return number->denominator == 1
             ? constant(scope, kInteger, number->numerator, syntax.where)
             : constant(scope, kFraction, pack(Fraction{number->numerator, number->denominator}),
                        syntax.where);
}

const Expr* compile_equality(Scope& scope, const Syntax& syntax) {
  auto [left, right] = compile_pair(scope, syntax.operands[0], syntax.operands[1], Kind::none);
  const Type type = common_type(left->type, right->type);
  const auto reads = [](const Expr* expr, Slot slot) {
    return expr->operation == Opcode::local && expr->local == slot;
  };
  if (scope.event != nullptr && ((reads(left, kSource) && reads(right, kOwner)) ||
                                 (reads(left, kOwner) && reads(right, kSource)))) {
    scope.linker.warn(syntax.where, "in a rule, source is always its owner",
                      "for whose action it was, write event.source");
  }
  if (type.is_list && !is_failed(left) && !is_failed(right)) {
    return failed(scope, syntax.where, "lists cannot be compared", "use .contains(x) or .count");
  }
  return apply(scope, syntax.text == "==" ? Opcode::equal : Opcode::unequal, kBoolean, syntax.where,
               convert(scope, left, is_failed(right) ? left->type : type),
               convert(scope, right, type));
}

/// An operator on two numbers. It has an operation for whole numbers, one for fractions, or both;
/// with only one, both operands are converted to fit it.
struct Operator {
  std::string_view sign;
  std::optional<Opcode> whole;
  std::optional<Opcode> exact;
  /// It gives a condition, by its operation for whole numbers or by the opposite of that.
  enum class Compares : std::uint8_t { no, yes, negated } compares = Compares::no;
};

constexpr Operator kOperators[] = {
    {"+", Opcode::add, Opcode::add_fractions},
    {"-", Opcode::subtract, Opcode::subtract_fractions},
    {"*", Opcode::multiply, Opcode::multiply_fractions},
    {"/", std::nullopt, Opcode::divide_fractions},
    {"%", Opcode::modulo, std::nullopt},
    {"<", Opcode::less, Opcode::compare_fractions, Operator::Compares::yes},
    {"<=", Opcode::at_most, Opcode::compare_fractions, Operator::Compares::yes},
    {">", Opcode::more, Opcode::compare_fractions, Operator::Compares::yes},
    {">=", Opcode::less, Opcode::compare_fractions, Operator::Compares::negated},
};

const Expr* apply_operator(Scope& scope, const Operator& row, const Location& where,
                           const Expr* left, const Expr* right) {
  const bool is_exact =
      row.exact && (!row.whole || left->type == kFraction || right->type == kFraction);
  const Type type = is_exact ? kFraction : kInteger;
  left = convert(scope, left, type);
  right = convert(scope, right, type);
  if (row.compares == Operator::Compares::no) {
    return apply(scope, is_exact ? *row.exact : *row.whole, type, where, left, right);
  }
  if (is_exact) {
    left = apply(scope, *row.exact, kInteger, where, left, right);
    right = constant(scope, kInteger, 0, where);
  }
  const Expr* holds = apply(scope, *row.whole, kBoolean, where, left, right);
  return row.compares == Operator::Compares::negated
             ? apply(scope, Opcode::logical_not, kBoolean, where, holds)
             : holds;
}

const Expr* compile_arithmetic(Scope& scope, const Syntax& syntax, Kind hint) {
  const auto [left, right] = compile_pair(scope, syntax.operands[0], syntax.operands[1], hint);
  const std::string& sign = syntax.text;
  if (is_failed(left) || is_failed(right)) {
    return failed(scope, syntax.where);
  }
  if (sign == "+" && (left->type.is_list || right->type.is_list)) {
    const Type type = common_type(left->type, right->type);
    return apply(scope, Opcode::concatenate, type, syntax.where, convert(scope, left, type),
                 convert(scope, right, type));
  }
  if ((sign == "/" || sign == "%") && is_constant(right) && right->value == 0) {
    scope.linker.warn(syntax.where, "this always divides by zero");
  }
  const Operator* row = std::ranges::find(kOperators, sign, &Operator::sign);
  assert(row != std::end(kOperators) && "the parser makes no other operator");
  return apply_operator(scope, *row, syntax.where, left, right);
}

const Expr* compile_binary(Scope& scope, const Syntax& syntax, Kind hint) {
  if (syntax.text == "and" || syntax.text == "or") {
    const Expr* left = compile_as(scope, syntax.operands[0], kBoolean);
    return apply(scope, syntax.text == "and" ? Opcode::logical_and : Opcode::logical_or, kBoolean,
                 syntax.where, left, compile_as(scope, syntax.operands[1], kBoolean));
  }
  return syntax.text == "==" || syntax.text == "!=" ? compile_equality(scope, syntax)
                                                    : compile_arithmetic(scope, syntax, hint);
}

const Expr* compile_unary(Scope& scope, const Syntax& syntax) {
  if (syntax.text == "not") {
    return apply(scope, Opcode::logical_not, kBoolean, syntax.where,
                 compile_as(scope, syntax.operands[0], kBoolean));
  }
  const Expr* operand = convert_to_number(scope, compile(scope, syntax.operands[0]));
  return operand->type == kFraction
             ? apply(scope, Opcode::subtract_fractions, kFraction, syntax.where,
                     constant(scope, kFraction, 0, syntax.where), operand)
             : apply(scope, Opcode::negate, kInteger, syntax.where, operand);
}

const Expr* compile_conditional(Scope& scope, const Syntax& syntax, Kind hint) {
  const Expr* test = compile_as(scope, syntax.operands[0], kBoolean);
  const auto [yes, no] = compile_pair(scope, syntax.operands[1], syntax.operands[2], hint);
  const Type type = is_failed(no) ? no->type : common_type(yes->type, no->type);
  return apply(scope, Opcode::conditional, type, syntax.where, test, convert(scope, yes, type),
               convert(scope, no, type));
}

const Expr* compile_list(Scope& scope, const Syntax& syntax, Kind hint) {
  Expr list{.operation = Opcode::list, .type = {Kind::none}, .where = syntax.where};
  for (const Syntax& item : syntax.operands) {
    list.items.push_back(
        compile(scope, item, list.type.kind == Kind::none ? hint : list.type.kind));
    if (list.type.kind == Kind::none) {
      list.type = list.items.back()->type;
      list.type = is_number(list.type) ? kInteger : list.type;
      list.type.is_list = false;
    }
  }
  for (const Expr*& item : list.items) {
    item = convert(scope, item, list.type);
  }
  if (std::ranges::any_of(list.items, is_failed)) {
    return failed(scope, syntax.where);
  }
  list.type.is_list = list.type.kind != Kind::none;
  return scope.linker.add(std::move(list));
}

}  // namespace

const Expr* apply(Scope& scope, Opcode operation, const Type& type, const Location& where,
                  const Expr* first, const Expr* second, const Expr* third) {
  for (const Expr* operand : {first, second, third}) {
    if (operand != nullptr && is_failed(operand)) {
      return operand;
    }
  }
  return scope.linker.add({.operation = operation,
                           .first = first,
                           .second = second,
                           .third = third,
                           .type = type,
                           .where = where});
}

const Expr* apply_to_numbers(Scope& scope, Opcode whole, Opcode exact, const Location& where,
                             const Expr* left, const Expr* right) {
  const bool is_exact = left->type == kFraction || right->type == kFraction;
  const Type type = is_exact ? kFraction : kInteger;
  left = convert(scope, left, type);
  return apply(scope, is_exact ? exact : whole, type, where, left, convert(scope, right, type));
}

const Expr* constant(Scope& scope, const Type& type, Value value, const Location& where) {
  return scope.linker.add(
      {.operation = Opcode::constant, .value = value, .type = type, .where = where});
}

const Expr* failed(Scope& scope, const Location& where, std::string message, std::string hint) {
  if (!message.empty()) {
    scope.linker.error(where, std::move(message), std::move(hint));
  }
  return constant(scope, {}, 0, where);
}

const Expr* secret(Scope& scope, Expr expr, Traits traits) {
  if (scope.is_pure && (traits.rolls || traits.peeks)) {
    return failed(
        scope, expr.where,
        "this value is read again and again, so it cannot roll or look into a secret zone",
        "do that in a trigger, and keep the result in a variable");
  }
  expr.traits |= traits;
  return scope.linker.add(std::move(expr));
}

Slot take_slots(Scope& scope, Slot count, const Location& where) {
  if (scope.next_slot + count > kFirstLocal + static_cast<Slot>(kMaxLocals)) {
    scope.linker.error(
        where, fmt::format("these effects go past the limit of {} local values", kMaxLocals),
        "move some of them into an action");
    return kFirstLocal;
  }
  return std::exchange(scope.next_slot, scope.next_slot + count);
}

bool has_arguments(Scope& scope, const Syntax& syntax, std::size_t count) {
  const std::size_t given = syntax.operands.size() - (syntax.kind == Syntax::Kind::call ? 0 : 1);
  if (given != count) {
    scope.linker.error(syntax.where, fmt::format("'{}' takes {} argument{}, not {}", syntax.text,
                                                 count, count == 1 ? "" : "s", given));
  }
  return given == count;
}

const Expr* compile(Scope& scope, const Syntax& syntax, Kind hint) {
  switch (syntax.kind) {
    case Syntax::Kind::number:
      return compile_number(scope, syntax);
    case Syntax::Kind::quoted:
      return compile_id(scope, hint, syntax.text, syntax.where);
    case Syntax::Kind::name:
      return compile_name(scope, syntax, hint);
    case Syntax::Kind::member:
    case Syntax::Kind::method:
      return compile_member(scope, syntax, hint);
    case Syntax::Kind::call:
      return compile_function(scope, syntax);
    case Syntax::Kind::unary:
      return compile_unary(scope, syntax);
    case Syntax::Kind::binary:
      return compile_binary(scope, syntax, hint);
    case Syntax::Kind::conditional:
      return compile_conditional(scope, syntax, hint);
    case Syntax::Kind::list:
      return compile_list(scope, syntax, hint);
    default:
      return failed(scope, syntax.where, "'=>' can only name the item in .where(...) and its like");
  }
}

const Expr* compile(Scope& scope, const Json& value, Kind hint) {
  const std::string& text = value.text();
  const bool may_be_id = value.is_string() && hint >= Kind::card_def && scope.find(text) == nullptr;
  // An id stands as it is, even with spaces or a pack in it.
  if (const Expr* id = may_be_id ? compile_id(scope, hint, text, value.where(), true) : nullptr) {
    return id;
  }
  if (value.is_object() && hint >= Kind::card_def) {
    return failed(scope, value.where(),
                  fmt::format("expected {} here, in quotes", describe({hint})),
                  R"(its amount has a key of its own, as in {"apply": "weak", "stacks": 2})");
  }
  const Result<Syntax> syntax = parse_expression(value);
  if (syntax) {
    return compile(scope, *syntax, hint);
  }
  if (may_be_id && text.find_first_of(".(?'=") == std::string::npos) {
    return compile_id(scope, hint, text, value.where());
  }
  scope.linker.faults.push_back(syntax.errors()[0]);
  return failed(scope, value.where());
}

const Expr* compile_as(Scope& scope, const Syntax& syntax, const Type& type) {
  return convert(scope, compile(scope, syntax, type.kind), type);
}

const Expr* compile_as(Scope& scope, const Json& value, const Type& type) {
  const Expr* expr = compile(scope, value, type.kind);
  if (value.is_number() && expr->type == kFraction && type == kInteger) {
    return failed(scope, value.where(), fmt::format("{} is not a whole number", value.text()));
  }
  return convert(scope, expr, type);
}

const Expr* compile_key(Scope& scope, const Json& object, std::string_view key, const Type& type) {
  const Json* value = object.find(key);
  return value != nullptr ? compile_as(scope, *value, type) : nullptr;
}

const Expr* compile_range(Scope& scope, const Json& value) {
  if (!value.is_array()) {
    return compile_as(scope, value, kInteger);
  }
  if (value.items().size() != 2) {
    return failed(scope, value.where(), "expected a number, or [least, most]");
  }
  return scope.linker.add({.operation = Opcode::roll,
                           .first = compile_as(scope, value.items()[0], kInteger),
                           .second = compile_as(scope, value.items()[1], kInteger),
                           .type = kInteger,
                           .traits = {.rolls = true},
                           .where = value.where()});
}

const Expr* compile_weight(Scope& scope, const Json* value) {
  if (value != nullptr && value->is_number() && value->text().starts_with('-')) {
    scope.linker.error(value->where(), "a weight cannot be negative");
  }
  const Expr* weight = value != nullptr ? convert_to_number(scope, compile(scope, *value))
                                        : constant(scope, kInteger, 1, {});
  return apply(scope, Opcode::millionths, kInteger, weight->where, weight);
}

}  // namespace cardtree::compiler
