#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree {

/// The folder for this user's saves, settings and bug reports. It is made if it is missing. It is
/// `cardtree` under $XDG_DATA_HOME or ~/.local/share, ~/Library/Application Support, or %APPDATA%.
Result<std::filesystem::path> user_folder();

/// Makes a folder and those above it.
Result<void> make_folder(const std::filesystem::path& folder);

/// Replaces a file in one step, and returns once the bytes are on the disk. A failure or a kill
/// leaves the earlier file whole, and a failure or Ctrl-C leaves no draft. Follows links, keeps
/// permissions, and makes no folder.
Result<void> write_atomically(const std::filesystem::path& file, std::string_view bytes);

/// `folder/stem.json`, or the first of `stem-2.json`, `stem-3.json`, … that does not exist.
std::filesystem::path unused_json_name(const std::filesystem::path& folder, std::string_view stem);

/// `.json` or `.replay`, in any letter case.
bool has_json_extension(const std::filesystem::path& file);
/// The files with those extensions at any depth, sorted. Hidden ones are left out.
std::vector<std::filesystem::path> json_files_under(const std::filesystem::path& folder);

}  // namespace cardtree
