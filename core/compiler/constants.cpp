#include "core/compiler/constants.hpp"

#include "core/compiler/expressions.hpp"
#include "core/compiler/folding.hpp"

namespace cardtree::compiler {

std::optional<Fraction> evaluate_constant(const Content& content, const Syntax& syntax) {
  Program program{content};
  Diagnostics faults;
  Linker linker{program, faults};
  const Host nothing;
  Scope scope{.linker = linker, .host = nothing};
  const Expr* expr = convert_to_number(scope, compile(scope, syntax));
  std::ranges::for_each(program.expression_store, fold_arithmetic);
  if (has_errors(faults) || !is_constant(expr)) {
    return std::nullopt;
  }
  return expr->type == kFraction ? unpack_fraction(expr->value) : Fraction{expr->value};
}

}  // namespace cardtree::compiler
