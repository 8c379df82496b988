#pragma once

#include "core/schema/json_schema.hpp"

namespace cardtree::app {

/// The schemas of all the sections that the view reads.
ViewSchemas view_schemas();

}  // namespace cardtree::app
