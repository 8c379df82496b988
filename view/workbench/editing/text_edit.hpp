#pragma once

#include <span>
#include <string>

#include "cardtree/json.hpp"

/// Changes to a JSON file's text that leave every other byte alone.
namespace cardtree::view {

/// The text of `old`'s file with `value` in its place.
std::string text_replacing(const Json& old, const Json& value);
/// The text of `object`'s file with `value` at this path of keys below it. Missing keys are added
/// after their siblings, in their layout.
std::string text_setting(const Json& object, std::span<const std::string> path, const Json& value);

}  // namespace cardtree::view
