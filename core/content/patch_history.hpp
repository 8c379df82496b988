#pragma once

#include <cstddef>

#include "core/content/data.hpp"

namespace cardtree {

/// Whether a pack's author had the other pack loaded: it is the same pack, or a dependency at any
/// remove. Both are places in `Content::Data::packs`.
bool builds_on(const Content::Data& data, std::size_t pack, std::size_t other);

/// Carries a `patch` or a `replace` out. Its faults were reported when it was loaded.
void apply_again(Json& body, const Json& entry);

/// Where the definition was last patched, or else defined.
Location last_change(const Content& content, const Definition& definition);

/// A warning for each patch whose path counts to an item of a list that another pack, unknown to
/// its author, has moved or replaced.
Diagnostics check_patch_places(const Content& content);

}  // namespace cardtree
