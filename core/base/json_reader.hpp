#pragma once

#include <filesystem>
#include <optional>

#include "cardtree/json.hpp"

namespace cardtree {

/// Like `read_json`, but a repeated key is reported without losing the rest of the file.
std::optional<Json> read_json(const std::filesystem::path& file, Diagnostics& faults);

/// A path as UTF-8, for messages.
std::string display_name(const std::filesystem::path& path);

}  // namespace cardtree
