#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree::net {

/// The join code and the seats' tokens. They are kept in a file beside the replay, so that the
/// replay can be shared.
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
/// Compares in constant time, so that timing reveals nothing of a secret.
bool same_key(std::string_view known, std::string_view offered);

}  // namespace cardtree::net
