#pragma once

#include "cardtree/content.hpp"

namespace cardtree::view {

/// The entry that the last pack needs for another pack's definition to become `wanted`. It keeps
/// what it can of that pack's present patch. Null if it needs no entry.
Json override_entry(const Content& content, const Definition& definition, const Json& wanted);

}  // namespace cardtree::view
