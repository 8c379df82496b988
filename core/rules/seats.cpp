#include "core/rules/seats.hpp"

#include "core/rules/plays.hpp"

namespace cardtree::rules {
namespace {

/// The party's front hero, or its seat if all have fallen.
Unit front_of_party(const State& state) {
  const Unit front = nth_unit(state, state.rows[0].members & ~state.fallen, 0);
  return front != kNoUnit ? front : kFirstUnit;
}

/// Puts `replace(unit)` in the place of the unit `first`, or of each unit of that list.
template <typename Replace>
Value replace_units(const Expr& expr, Frame& frame, Replace replace) {
  const Value operand = evaluate(*expr.first, frame);
  if (!expr.type.is_list) {
    return replace(as_unit(operand));
  }
  Interpreter& interpreter = *frame.interpreter;
  const List units = List::unpack(operand);
  const List replaced = interpreter.allocate(units.count, expr.where);
  for (Value place = 0; place < units.count; ++place) {
    interpreter.item(replaced, place) = replace(as_unit(interpreter.item(units, place)));
  }
  return replaced.pack();
}

}  // namespace

Unit commander_of(const Program& program, const State& state, Unit unit) {
  if (unit == kNoUnit || has_bit(state.seats, unit)) {
    return unit;
  }
  const Mask enemies = state.rows[1].members;
  const Mask own = state.seats & (state.is_enemy(unit) ? enemies : ~enemies);
  const Mask standing = own & ~state.fallen;
  const Value summoner = state.unit(unit, program.variables[program.engine.commanded_by].slot);
  if (has_bit(standing, summoner)) {
    return as_unit(summoner);
  }
  return own == 0 ? kNoUnit : first_unit(standing != 0 ? standing : own);
}

Unit user_of(const Program& program, const State& state, Card card) {
  const Unit owner = state.cards[card].owner;
  if (!program.has_party || owner != kFirstUnit) {
    return owner;
  }
  const Unit user = as_unit(state.cell(program.variables[program.engine.user], card));
  return user != kNoUnit ? user : front_of_party(state);
}

Value op::seats(const Expr& expr, Frame& frame) {
  const Mask standing = frame.state->seats & ~frame.state->fallen;
  const List list = frame.interpreter->allocate(std::popcount(standing), expr.where);
  Value place = 0;
  for (const Unit seat : UnitsIn{standing}) {
    frame.interpreter->item(list, place++) = seat;
  }
  return list.pack();
}

Value op::commanded(const Expr& expr, Frame& frame) {
  return has_bit(frame.state->seats, evaluate(*expr.first, frame));
}

Value op::commander(const Expr& expr, Frame& frame) {
  return commander_of(*frame.interpreter->program, *frame.state,
                      as_unit(evaluate(*expr.first, frame)));
}

Value op::party_seat(const Expr& expr, Frame& frame) {
  return replace_units(expr, frame, [&](Unit unit) {
    return has_bit(frame.state->rows[0].members, unit) ? kFirstUnit : unit;
  });
}

Value op::party_body(const Expr& expr, Frame& frame) {
  return replace_units(expr, frame, [&](Unit unit) {
    return unit == kFirstUnit ? front_of_party(*frame.state) : unit;
  });
}

}  // namespace cardtree::rules
