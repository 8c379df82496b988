#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cardtree/json.hpp"

namespace cardtree {

/// Reads a file of a pack, under a pack's limits. A repeated key is reported without losing the
/// rest of the file.
std::optional<Json> read_json(const std::filesystem::path& file, Diagnostics& faults);

/// A path as UTF-8, for messages.
std::string display_name(const std::filesystem::path& path);

/// A limit on how many entries the lists and objects just below the top of a file may have.
struct EntryLimit {
  std::size_t most = 0;
  /// Whether this entry counts. `key` is empty for an item of a list.
  std::function<bool(std::string_view holder, std::string_view key)> counts{};
  std::string message{};
};

/// As `read_json`, but a file that is past the limit is refused before any value of it is built.
Result<Json> read_json(const std::filesystem::path& file, const JsonOptions& options,
                       const EntryLimit& limit);

}  // namespace cardtree
