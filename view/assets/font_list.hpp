#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cardtree/json.hpp"

namespace cardtree::view {

/// A font file, not yet read.
struct FontSource {
  std::filesystem::path file{};
  /// Which font of a collection.
  int index = 0;
  /// In any other language it is tried last. Empty if it suits all.
  std::vector<std::string> languages{};
  Location where{};
};

/// The fonts of a theme, or those that come with the program. Each list has its first choice first.
struct FontLists {
  std::vector<FontSource> body{};
  std::vector<FontSource> title{};
  /// For the characters that the others lack.
  std::vector<FontSource> fallback{};
};

/// Turns a file's name as it was written into a path; empty if the file may not be used.
using FindFontFile = std::function<std::filesystem::path(const Json& name)>;

/// Reads an object with the keys `body`, `title` and `fallback`. Each holds an entry or a list of
/// them, and an entry is a file's name or `{"file", "index", "languages"}`.
FontLists read_font_lists(const Json& json, const FindFontFile& find);

}  // namespace cardtree::view
