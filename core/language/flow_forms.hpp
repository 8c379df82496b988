#pragma once

#include <span>

#include "core/content/shape.hpp"

namespace cardtree {

/// The effects that are not actions. Each shape's first key is the one that names the form.
std::span<const Shape> flow_forms();

/// The keys that any action's effect may have beside its parameters.
const Shape& common_effect_keys();

}  // namespace cardtree
