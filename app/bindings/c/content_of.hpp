#pragma once

#include <optional>

#include "cardtree/cardtree.h"
#include "cardtree/content.hpp"

namespace cardtree::c_api {

/// For C++ that is linked with the C API into one module. None unless it is a living handle.
std::optional<Content> content_of(cardtree_content* handle);

}  // namespace cardtree::c_api
