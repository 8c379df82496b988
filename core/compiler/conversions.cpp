#include <fmt/core.h>

#include "core/compiler/expressions.hpp"
#include "core/compiler/signatures.hpp"

namespace cardtree::compiler {
namespace {

std::string conversion_hint(const Type& from, const Type& to) {
  if (from == Type{Kind::integer, true} && to == kInteger) {
    return "for a range, write random(2, 6); for one of them, [2, 6].random";
  }
  if (from == kCard && to.kind == Kind::unit) {
    return "for the unit that holds a card or relic, write owner";
  }
  if (from == kInteger && to.kind == Kind::card) {
    return R"x(say which, as in "hand.sample(1)", or let the player "choose" first)x";
  }
  if (from.is_list && !to.is_list) {
    return from.kind == to.kind && to.kind != Kind::integer
               ? "pick one with .first, .last or .random, or go through them with \"for\""
               : "for how many there are, use .count";
  }
  return from == kUnit && is_number(to) ? "name one of its properties, such as .hp" : "";
}

/// Null if there is no such conversion between single values.
const Expr* convert_single(Scope& scope, const Expr* expr, const Type& type) {
  const Type& from = expr->type;
  const Location& where = expr->where;
  if (from == kBoolean && type == kInteger) {
    Expr number = *expr;
    number.type = kInteger;
    return scope.linker.add(std::move(number));
  }
  if (from == kFraction && type == kInteger) {
    const bool of_whole_numbers = expr->operation == Opcode::divide_fractions &&
                                  expr->first->operation == Opcode::to_fraction &&
                                  expr->second->operation == Opcode::to_fraction;
    return of_whole_numbers ? apply(scope, Opcode::floor_divide, type, where, expr->first->first,
                                    expr->second->first)
                            : apply(scope, Opcode::floor, type, where, expr);
  }
  if (is_number(from) && type == kFraction) {
    return apply(scope, Opcode::to_fraction, type, where, expr);
  }
  if (!from.is_list && hint_beside(from) == type.kind && from.kind != type.kind) {
    return apply(scope, from == kCard ? Opcode::card_def : Opcode::unit_identity, type, where,
                 expr);
  }
  return nullptr;
}

}  // namespace

Kind hint_beside(const Type& type) {
  if (type.kind == Kind::card || type.kind == Kind::unit) {
    return type.kind == Kind::card ? Kind::card_def : Kind::unit_def;
  }
  return type.kind;
}

Type common_type(const Type& left, const Type& right) {
  if (is_number(left) && is_number(right)) {
    const Type wider = left == kFraction || right == kFraction ? kFraction : kInteger;
    return left == right ? left : wider;
  }
  Type type = left.kind == Kind::none || hint_beside(left) == right.kind ? right : left;
  type.is_list = left.is_list || right.is_list;
  return type;
}

const Expr* convert(Scope& scope, const Expr* expr, const Type& type) {
  const Type& from = expr->type;
  if (from == type || is_failed(expr) || type.kind == Kind::error) {
    return expr;
  }
  if (type == kBoolean) {
    return apply(scope, Opcode::truth, type, expr->where, expr);
  }
  if (from.kind == Kind::none && !is_number(type)) {
    return constant(scope, type, 0, expr->where);
  }
  const Type item{type.kind, false, type.action};
  const Expr* single = from == item ? expr : convert_single(scope, expr, item);
  if (single == nullptr) {
    return failed(scope, expr->where,
                  fmt::format("expected {} here, but this is {}", describe(type), describe(from)),
                  conversion_hint(from, type));
  }
  return !type.is_list ? single
                       : scope.linker.add({.operation = Opcode::list,
                                           .type = type,
                                           .items = {single},
                                           .where = expr->where});
}

const Expr* convert_to_number(Scope& scope, const Expr* expr) {
  return expr->type == kFraction ? expr : convert(scope, expr, kInteger);
}

}  // namespace cardtree::compiler
