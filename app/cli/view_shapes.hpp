#pragma once

#include "core/schema/schema.hpp"

namespace cardtree::app {

/// The shapes of all the sections that the view reads.
ViewShapes view_shapes();

}  // namespace cardtree::app
