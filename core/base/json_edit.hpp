#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/json.hpp"

// Editing a JSON file in place. Change a copy of its document, and write only the difference:
//
//   Json wanted = document;
//   set_at(wanted, JsonPath{"cards", "jab", "cost"}, 2);
//   const std::string text = edited_text(document, wanted);
//   const Result<std::string> bytes = edited_bytes(file, document.where().file->text(), text);
namespace cardtree {

/// The steps down to a value: keys, and places in lists as digits.
using JsonPath = std::vector<std::string>;

/// Null if nothing is there.
const Json* find_at(const Json& root, std::span<const std::string> path);
Json* find_at(Json& root, std::span<const std::string> path);
/// Adds the objects that are missing on the way. A step into a list must name one of its items.
void set_at(Json& root, std::span<const std::string> path, Json value);
/// The path of the value that was written at `where`.
std::optional<JsonPath> path_to(const Json& root, const Location& where);

/// The text of `old`'s file, changed so that `wanted` stands in its place. `old` must be as it was
/// parsed. Whatever the two share keeps its bytes, and what is new follows its neighbours' layout
/// and the file's line ends. An item that moves takes its comments along. One that is removed takes
/// only those on its own lines.
std::string edited_text(const Json& old, const Json& wanted);

/// `text` in the encoding that `file` has now, byte order mark included. Fails if the file no
/// longer holds the text `was`.
Result<std::string> edited_bytes(const std::filesystem::path& file, std::string_view was,
                                 std::string_view text);

}  // namespace cardtree
