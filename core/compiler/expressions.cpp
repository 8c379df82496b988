#include "core/compiler/expressions.hpp"

#include <fmt/core.h>

#include "core/base/fraction.hpp"
#include "core/compiler/signatures.hpp"
#include "core/content/schema.hpp"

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
    return expr->operation == op::local && expr->local == slot;
  };
  if (scope.event != nullptr && ((reads(left, kSource) && reads(right, kOwner)) ||
                                 (reads(left, kOwner) && reads(right, kSource)))) {
    scope.linker.warn(syntax.where, "in a rule, source is always its owner",
                      "for whose action it was, write event.source");
  }
  if (type.is_list && !is_failed(left) && !is_failed(right)) {
    return failed(scope, syntax.where, "lists cannot be compared", "use .contains(x) or .count");
  }
  return apply(scope, syntax.text == "==" ? op::equal : op::unequal, kBoolean, syntax.where,
               convert(scope, left, is_failed(right) ? left->type : type),
               convert(scope, right, type));
}

const Expr* compile_ordering(Scope& scope, const Syntax& syntax, const Expr* left,
                             const Expr* right) {
  if (left->type == kFraction) {
    left = apply(scope, op::compare_fractions, kInteger, syntax.where, left, right);
    right = constant(scope, kInteger, 0, syntax.where);
  }
  if (syntax.text == ">=") {
    return apply(scope, op::logical_not, kBoolean, syntax.where,
                 apply(scope, op::less, kBoolean, syntax.where, left, right));
  }
  const Operation below = syntax.text == "<" ? op::less : op::at_most;
  return apply(scope, syntax.text == ">" ? op::more : below, kBoolean, syntax.where, left, right);
}

const Expr* compile_arithmetic(Scope& scope, const Syntax& syntax, Kind hint) {
  auto [left, right] = compile_pair(scope, syntax.operands[0], syntax.operands[1], hint);
  const char sign = syntax.text[0];
  if (is_failed(left) || is_failed(right)) {
    return failed(scope, syntax.where);
  }
  if (sign == '+' && (left->type.is_list || right->type.is_list)) {
    const Type type = common_type(left->type, right->type);
    return apply(scope, op::concatenate, type, syntax.where, convert(scope, left, type),
                 convert(scope, right, type));
  }
  const bool is_exact =
      sign != '%' && (sign == '/' || left->type == kFraction || right->type == kFraction);
  const Type type = is_exact ? kFraction : kInteger;
  if ((sign == '/' || sign == '%') && is_constant(right) && right->value == 0 &&
      !is_failed(right)) {
    scope.linker.warn(syntax.where, "this always divides by zero");
  }
  left = convert(scope, left, type);
  right = convert(scope, right, type);
  switch (sign) {
    case '+':
      return apply(scope, is_exact ? op::add_fractions : op::add, type, syntax.where, left, right);
    case '-':
      return apply(scope, is_exact ? op::subtract_fractions : op::subtract, type, syntax.where,
                   left, right);
    case '*':
      return apply(scope, is_exact ? op::multiply_fractions : op::multiply, type, syntax.where,
                   left, right);
    case '/':
      return apply(scope, op::divide_fractions, type, syntax.where, left, right);
    case '%':
      return apply(scope, op::modulo, type, syntax.where, left, right);
    default:
      return compile_ordering(scope, syntax, left, right);
  }
}

const Expr* compile_binary(Scope& scope, const Syntax& syntax, Kind hint) {
  if (syntax.text == "and" || syntax.text == "or") {
    const Expr* left = compile_as(scope, syntax.operands[0], kBoolean);
    return apply(scope, syntax.text == "and" ? op::logical_and : op::logical_or, kBoolean,
                 syntax.where, left, compile_as(scope, syntax.operands[1], kBoolean));
  }
  return syntax.text == "==" || syntax.text == "!=" ? compile_equality(scope, syntax)
                                                    : compile_arithmetic(scope, syntax, hint);
}

const Expr* compile_unary(Scope& scope, const Syntax& syntax) {
  if (syntax.text == "not") {
    return apply(scope, op::logical_not, kBoolean, syntax.where,
                 compile_as(scope, syntax.operands[0], kBoolean));
  }
  const Expr* operand = convert_to_number(scope, compile(scope, syntax.operands[0]));
  return operand->type == kFraction ? apply(scope, op::subtract_fractions, kFraction, syntax.where,
                                            constant(scope, kFraction, 0, syntax.where), operand)
                                    : apply(scope, op::negate, kInteger, syntax.where, operand);
}

const Expr* compile_conditional(Scope& scope, const Syntax& syntax, Kind hint) {
  const Expr* test = compile_as(scope, syntax.operands[0], kBoolean);
  const auto [yes, no] = compile_pair(scope, syntax.operands[1], syntax.operands[2], hint);
  const Type type = is_failed(no) ? no->type : common_type(yes->type, no->type);
  return apply(scope, op::conditional, type, syntax.where, test, convert(scope, yes, type),
               convert(scope, no, type));
}

const Expr* compile_list(Scope& scope, const Syntax& syntax, Kind hint) {
  Expr list{.operation = op::list, .type = {Kind::none}, .where = syntax.where};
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

const Expr* pick_bound(Scope& scope, bool least, const Expr* left, const Expr* right,
                       const Location& where) {
  const bool is_exact = left->type == kFraction || right->type == kFraction;
  const Type type = is_exact ? kFraction : kInteger;
  const Operation whole = least ? op::least : op::greatest;
  const Operation exact = least ? op::least_fraction : op::greatest_fraction;
  return apply(scope, is_exact ? exact : whole, type, where, convert(scope, left, type),
               convert(scope, right, type));
}

const Expr* compile_function(Scope& scope, const Syntax& call) {
  constexpr std::array<std::string_view, 9> kNames{"floor", "ceil",   "round", "abs",    "min",
                                                   "max",   "random", "clamp", "history"};
  constexpr std::array<std::size_t, 8> kArities{1, 1, 1, 1, 2, 2, 2, 3};
  const auto place =
      static_cast<std::size_t>(std::ranges::find(kNames, call.text) - kNames.begin());
  if (place >= kArities.size()) {
    const bool counts = call.text == "len" || call.text == "count" || call.text == "size";
    return failed(
        scope, call.where, fmt::format("unknown function '{}'", call.text),
        counts ? "write it after the list, as in hand.count" : suggest(call.text, kNames));
  }
  if (!has_arguments(scope, call, kArities.at(place))) {
    return failed(scope, call.where);
  }
  std::vector<const Expr*> given;
  given.reserve(call.operands.size());
  for (const Syntax& operand : call.operands) {
    given.push_back(convert_to_number(scope, compile(scope, operand)));
  }
  if (call.text == "min" || call.text == "max") {
    return pick_bound(scope, call.text == "min", given[0], given[1], call.where);
  }
  if (call.text == "clamp") {
    return pick_bound(scope, true, pick_bound(scope, false, given[0], given[1], call.where),
                      given[2], call.where);
  }
  if (call.text == "random") {
    return secret(scope,
                  {.operation = op::roll,
                   .first = convert(scope, given[0], kInteger),
                   .second = convert(scope, given[1], kInteger),
                   .type = kInteger,
                   .where = call.where},
                  {.rolls = true});
  }
  if (call.text == "abs") {
    return apply(scope, op::absolute, given[0]->type, call.where, given[0]);
  }
  if (call.text == "floor" || given[0]->type != kFraction) {
    return convert(scope, given[0], kInteger);
  }
  return apply(scope, call.text == "ceil" ? op::ceiling : op::round, kInteger, call.where,
               given[0]);
}

}  // namespace

const Expr* apply(Scope& scope, Operation operation, const Type& type, const Location& where,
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

const Expr* constant(Scope& scope, const Type& type, Value value, const Location& where) {
  return scope.linker.add(
      {.operation = op::constant, .value = value, .type = type, .where = where});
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
    case Syntax::Kind::call: {
      const Expr* source = compile_source(scope, syntax);
      return source != nullptr ? source : compile_function(scope, syntax);
    }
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

const Expr* compile_weight(Scope& scope, const Json* value) {
  if (value != nullptr && value->is_number() && value->text().starts_with('-')) {
    scope.linker.error(value->where(), "a weight cannot be negative");
  }
  const Expr* weight = value != nullptr ? convert_to_number(scope, compile(scope, *value))
                                        : constant(scope, kInteger, 1, {});
  return apply(scope, op::millionths, kInteger, weight->where, weight);
}

}  // namespace cardtree::compiler
