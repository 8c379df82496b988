#pragma once

#include "core/text/description.hpp"

namespace cardtree::text {

/// Without a preview, numbers are as written.
Intent intent_of(const StringTable& strings, const Subject& move, const Preview* preview);

}  // namespace cardtree::text
