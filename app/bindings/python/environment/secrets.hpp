#pragma once

#include "core/rules/program.hpp"

namespace cardtree::environment {

/// Whether a seat's options could hang on something that is hidden from it: a cost that reads the
/// other hand, say, or a trap that forbids a play. They must then be listed on the seat's
/// share, which is slow to make. When in doubt, it says yes.
bool can_options_tell_secrets(const rules::Program& program);

}  // namespace cardtree::environment
