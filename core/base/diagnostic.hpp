#pragma once

#include "cardtree/result.hpp"

namespace cardtree {

/// Sorts diagnostics by file and place, and drops repeats: two passes may find the same fault.
Diagnostics in_file_order(Diagnostics diagnostics);

}  // namespace cardtree
