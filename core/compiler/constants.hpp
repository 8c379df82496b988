#pragma once

#include <optional>

#include "cardtree/content.hpp"
#include "core/base/fraction.hpp"
#include "core/compiler/syntax.hpp"

namespace cardtree::compiler {

/// What the rules would make of an expression that needs no battle, such as `min(7 % 2.5, 3)`. It
/// is compiled and run like any other. True is 1 and false is 0. Gives nothing if the expression
/// reads the state, rolls, is no number or faults.
std::optional<Fraction> evaluate_constant(const Content& content, const Syntax& syntax);

}  // namespace cardtree::compiler
