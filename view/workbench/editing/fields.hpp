#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "view/looks/catalog.hpp"
#include "view/workbench/editing/items.hpp"

// The value of one key, as the inspector shows it and as a person types it.
namespace cardtree::view {

/// A string without its quotes, and a list of numbers without its brackets. "" for null.
std::string field_text(const Json& value);
/// Null for no text. Where the key takes a number, any other text is an expression. Commas part the
/// items of a list, and text that starts with a bracket or a double quote is JSON.
Result<Json> parse_field(std::string_view text, const Key& key);

/// Texts to offer for a key of an item of this schema: its words, or the names of the packs'
/// pictures, sounds, clips or states.
std::vector<std::string> field_choices(const Catalog& catalog, const Schema& schema,
                                       const Key& key);
/// The names of std's parts, whose looks a part can borrow.
std::vector<std::string> std_part_names(const Content& content);

}  // namespace cardtree::view
