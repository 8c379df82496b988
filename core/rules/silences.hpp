#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// Records why each holder of the hook's rules that is not among `fired` did nothing.
void explain_silences(Interpreter& interpreter, const Hook& hook, const Event& event,
                      std::span<const Reaction> fired);

}  // namespace cardtree::rules
