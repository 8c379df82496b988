#include <numeric>

#include "core/rules/interpreter.hpp"

namespace cardtree::rules::op {
namespace {

/// Operands are worked out from left to right, since one may roll.
[[gnu::always_inline]] inline std::pair<Value, Value> operands(const Expr& expr, Frame& frame) {
  const Value left = evaluate(*expr.first, frame);
  return {left, evaluate(*expr.second, frame)};
}

[[gnu::always_inline]] inline std::pair<Fraction, Fraction> fractions(const Expr& expr,
                                                                      Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return {unpack_fraction(left), unpack_fraction(right)};
}

void refuse_zero(Value divisor, const Expr& expr) {
  if (divisor == 0) {
    fail(expr.where, "division by zero");
  }
}

Value packed(Value numerator, Value denominator, const Expr& expr) {
  refuse_zero(denominator, expr);
  // Most denominators are 1, 2 or 4, whose common factor with a number is their lowest set bit.
  const Value bits = numerator | denominator;
  const Value common = denominator > 0 && !has_several(static_cast<Mask>(denominator))
                           ? bits & -bits
                           : std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
  return pack(
      Fraction{checked(numerator / common, expr.where), checked(denominator / common, expr.where)});
}

Value difference(Fraction left, Fraction right) {
  return left.numerator * right.denominator - right.numerator * left.denominator;
}

Value whole_quotient(Value dividend, Value divisor, const Expr& expr) {
  refuse_zero(divisor, expr);
  return divisor < 0 ? cardtree::floor({-dividend, -divisor})
                     : cardtree::floor({dividend, divisor});
}

}  // namespace

Value constant(const Expr& expr, Frame& /*frame*/) { return expr.value; }
Value local(const Expr& expr, Frame& frame) { return frame[expr.local]; }
Value event_slot(const Expr& expr, Frame& frame) {
  return (*frame.event)[static_cast<Slot>(expr.value)];
}
Value battle_slot(const Expr& expr, Frame& frame) { return frame.state->battle_values[expr.value]; }
Value turn(const Expr& /*expr*/, Frame& frame) { return frame.state->turn; }

Value add(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return checked(left + right, expr.where);
}

Value subtract(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return checked(left - right, expr.where);
}

Value multiply(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return checked(left * right, expr.where);
}

Value modulo(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return left - right * whole_quotient(left, right, expr);
}

Value floor_divide(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return whole_quotient(left, right, expr);
}

Value negate(const Expr& expr, Frame& frame) { return -evaluate(*expr.first, frame); }

Value absolute(const Expr& expr, Frame& frame) {
  const Value value = evaluate(*expr.first, frame);
  if (expr.type.kind == Kind::integer) {
    return std::abs(value);
  }
  const Fraction fraction = unpack_fraction(value);
  return pack(Fraction{std::abs(fraction.numerator), fraction.denominator});
}

Value least(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return std::min(left, right);
}

Value greatest(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return std::max(left, right);
}

Value roll(const Expr& expr, Frame& frame) {
  const auto [low, high] = operands(expr, frame);
  const auto outcomes = static_cast<std::uint32_t>(std::max<Value>(0, high - low + 1));
  return low + frame.interpreter->generator_for(frame.source()).below(outcomes);
}

Value equal(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return left == right;
}

Value unequal(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return left != right;
}

Value less(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return left < right;
}

Value at_most(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return left <= right;
}

Value equal_to(const Expr& expr, Frame& frame) {
  return evaluate(*expr.first, frame) == expr.value;
}

Value unequal_to(const Expr& expr, Frame& frame) {
  return evaluate(*expr.first, frame) != expr.value;
}

Value event_slot_is(const Expr& expr, Frame& frame) {
  return (*frame.event)[expr.local] == expr.value;
}

Value local_unit_slot_is(const Expr& expr, Frame& frame) {
  return frame.state->unit(frame.unit(expr.local), static_cast<Slot>(expr.first->value)) ==
         expr.value;
}

Value more(const Expr& expr, Frame& frame) {
  const auto [left, right] = operands(expr, frame);
  return left > right;
}

Value more_than(const Expr& expr, Frame& frame) {
  return evaluate(*expr.first, frame) > expr.value;
}

Value less_than(const Expr& expr, Frame& frame) {
  return evaluate(*expr.first, frame) < expr.value;
}

Value plus(const Expr& expr, Frame& frame) {
  return checked(evaluate(*expr.first, frame) + expr.value, expr.where);
}

Value times(const Expr& expr, Frame& frame) {
  return checked(evaluate(*expr.first, frame) * expr.value, expr.where);
}

Value logical_and(const Expr& expr, Frame& frame) {
  return evaluate(*expr.first, frame) != 0 && evaluate(*expr.second, frame) != 0;
}

Value logical_or(const Expr& expr, Frame& frame) {
  return evaluate(*expr.first, frame) != 0 || evaluate(*expr.second, frame) != 0;
}

Value logical_not(const Expr& expr, Frame& frame) { return evaluate(*expr.first, frame) == 0; }
Value truth(const Expr& expr, Frame& frame) { return evaluate(*expr.first, frame) != 0; }

Value conditional(const Expr& expr, Frame& frame) {
  return evaluate(evaluate(*expr.first, frame) != 0 ? *expr.second : *expr.third, frame);
}

Value to_fraction(const Expr& expr, Frame& frame) {
  return pack(Fraction{evaluate(*expr.first, frame), 1});
}

Value add_fractions(const Expr& expr, Frame& frame) {
  const auto [left, right] = fractions(expr, frame);
  return packed(difference(left, {-right.numerator, right.denominator}),
                left.denominator * right.denominator, expr);
}

Value subtract_fractions(const Expr& expr, Frame& frame) {
  const auto [left, right] = fractions(expr, frame);
  return packed(difference(left, right), left.denominator * right.denominator, expr);
}

Value multiply_fractions(const Expr& expr, Frame& frame) {
  const auto [left, right] = fractions(expr, frame);
  return packed(left.numerator * right.numerator, left.denominator * right.denominator, expr);
}

Value divide_fractions(const Expr& expr, Frame& frame) {
  const auto [left, right] = fractions(expr, frame);
  return packed(left.numerator * right.denominator, left.denominator * right.numerator, expr);
}

Value compare_fractions(const Expr& expr, Frame& frame) {
  const auto [left, right] = fractions(expr, frame);
  return std::clamp<Value>(difference(left, right), -1, 1);
}

Value least_fraction(const Expr& expr, Frame& frame) {
  const auto [left, right] = fractions(expr, frame);
  return pack(difference(left, right) <= 0 ? left : right);
}

Value greatest_fraction(const Expr& expr, Frame& frame) {
  const auto [left, right] = fractions(expr, frame);
  return pack(difference(left, right) >= 0 ? left : right);
}

Value floor(const Expr& expr, Frame& frame) {
  const Fraction fraction = unpack_fraction(evaluate(*expr.first, frame));
  return cardtree::floor({fraction.numerator, fraction.denominator});
}

Value ceiling(const Expr& expr, Frame& frame) {
  const Fraction fraction = unpack_fraction(evaluate(*expr.first, frame));
  return -cardtree::floor({-fraction.numerator, fraction.denominator});
}

Value round(const Expr& expr, Frame& frame) {
  const Fraction fraction = unpack_fraction(evaluate(*expr.first, frame));
  return cardtree::floor({2 * fraction.numerator + fraction.denominator, 2 * fraction.denominator});
}

Value millionths(const Expr& expr, Frame& frame) {
  const Value value = evaluate(*expr.first, frame);
  const Fraction fraction =
      expr.first->type.kind == Kind::fraction ? unpack_fraction(value) : Fraction{value, 1};
  return fraction.numerator * 1'000'000 / fraction.denominator;
}

}  // namespace cardtree::rules::op
