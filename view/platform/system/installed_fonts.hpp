#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

namespace cardtree::platform {

/// Searches the system's and the user's font folders for these file names. Returns the path of each
/// that it finds, by name.
std::unordered_map<std::string, std::filesystem::path> find_installed_fonts(
    std::span<const std::string_view> names);

}  // namespace cardtree::platform
