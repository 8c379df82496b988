#pragma once

#include <string>

#include "core/rules/program.hpp"

/// A linked program as text, for tests and for a debugger. docs/interpreter.md explains the form.
namespace cardtree::rules {

/// Every card, move, action and rule that the battle can reach, as the optimiser left them.
std::string listing(const Program& program);
/// One expression, as in `(add (local frame#5) (constant 3))`.
std::string listing(const Program& program, const Expr& expr);

}  // namespace cardtree::rules
