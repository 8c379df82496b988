#pragma once

#include <vector>

#include "core/content/schema.hpp"

namespace cardtree::view {

/// A key whose value is one of these words.
Key word_key(std::string_view name, std::string_view doc, std::span<const std::string_view> words);

/// A key for each kind of effect, in the order of `Effect::Form`. The first key of each one's
/// schema is what its shorthand stands for.
const std::vector<Key>& effect_keys();

}  // namespace cardtree::view
