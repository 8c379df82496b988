#pragma once

#include "core/compiler/load.hpp"

namespace cardtree::app {

/// What `cardtree check` reports: every error, and the warnings of the packs in the `own` folders.
Diagnostics find_faults(Inspection inspection, const std::vector<std::filesystem::path>& own = {});

}  // namespace cardtree::app
