#pragma once

#include "cardtree/content.hpp"

namespace cardtree {

/// Compiles every definition, and adds each error and warning.
void check_rules(const Content& content, Diagnostics& faults);

}  // namespace cardtree
