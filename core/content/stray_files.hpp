#pragma once

#include <filesystem>
#include <optional>

#include "cardtree/content.hpp"

// Tells a pack's content from the other files that people keep in its folder.
namespace cardtree {

/// Whether the loader reads a file of this name, outside `assets/` and `tests/`.
bool has_content_name(const std::filesystem::path& file);

struct FurtherFile {
  /// Unset if the file is not content, or is broken.
  std::optional<Json> content{};
  /// It is content, but could not be read.
  bool is_broken = false;
};

/// Reads a `.json` file of a pack. A replay, a report or another tool's file is passed over. One
/// that might have been meant as content is passed over with a warning.
FurtherFile read_further_file(const std::filesystem::path& file, Diagnostics& faults);

/// Warns of content that the loader never opens: under another extension, in `assets/` or `tests/`,
/// or in a pack within this one. It opens many files, so only `check` asks.
Diagnostics check_unread_files(const Content& content, const Pack& pack);

/// The name of a pack's theme, which lies beside pack.json. Only the view reads it, so it is in no
/// replay or digest, and a broken one stops nothing.
inline constexpr const char* kThemeFile = "theme.json";
/// Whether a file of that name has the key "theme", or is too broken to tell. A pack may also keep
/// ordinary content under that name.
bool holds_theme(const std::filesystem::path& file);

}  // namespace cardtree
