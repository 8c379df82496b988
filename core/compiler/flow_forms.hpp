#pragma once

#include <span>

#include "core/content/schema.hpp"

namespace cardtree::compiler {

/// The effects that are not actions. Each schema's first key is the one that names the form.
std::span<const Schema> flow_forms();

/// The keys that any action's effect may have beside its parameters.
const Schema& common_effect_keys();

}  // namespace cardtree::compiler
