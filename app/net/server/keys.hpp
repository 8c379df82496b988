#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree::net {

/// What lets clients in. It is kept beside the replay, not in it, so that a replay can be shared.
struct Keys {
  /// "" if none is needed.
  std::string code{};
  /// By seat; "" for one that nobody holds.
  std::vector<std::string> tokens{};
};

/// "battle.json.keys" for "battle.json".
std::filesystem::path keys_file(const std::filesystem::path& replay);
/// Empty keys if there is no such file.
Result<Keys> read_keys(const std::filesystem::path& file);
/// Only its owner can read the file.
Result<void> write_keys(const std::filesystem::path& file, const Keys& keys);

/// Letters and digits from the system's generator, five bits each.
std::string random_key(std::size_t length);
/// Takes as long wherever they differ.
bool same_key(std::string_view known, std::string_view offered);

}  // namespace cardtree::net
