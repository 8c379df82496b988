#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace cardtree::view {

/// Lowers ASCII letters and leaves all else.
std::string lower_case(std::string_view name);
bool same_in_any_case(std::string_view a, std::string_view b);
/// ".png" for "Hero.PNG".
std::string extension_of(const std::filesystem::path& file);
/// Whether its extension is that of a format that `read_image` reads.
bool is_image_file(const std::filesystem::path& file);
/// Less an image's or an artist's file's extension, and no other.
std::string_view without_extension(std::string_view name);
/// "run_0" for "hero/run_0.png".
std::string_view bare_name(std::string_view name);
/// {"run", 12} for "run_12", "run 12", "run-12" or "run12".
std::optional<std::pair<std::string_view, int>> split_number(std::string_view name);

}  // namespace cardtree::view
