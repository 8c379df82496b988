#pragma once

#include "core/compiler/load.hpp"

namespace cardtree::app {

/// The errors that `cardtree check` would report for these packs.
Diagnostics find_errors(Inspection inspection);

}  // namespace cardtree::app
