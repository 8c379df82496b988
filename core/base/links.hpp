#pragma once

#include <filesystem>
#include <optional>

// MinGW's <filesystem> sees no links, so ask these.
namespace cardtree {

/// Whether it is a symbolic link, or on Windows a junction.
bool is_link(const std::filesystem::path& path);

/// The whole path with every link followed, or none for links that go round in a circle. Unlike
/// `weakly_canonical`, it follows a link to nothing too, except on Windows.
std::optional<std::filesystem::path> without_links(const std::filesystem::path& path);

}  // namespace cardtree
