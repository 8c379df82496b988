#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/export/export_files.hpp"
#include "cardtree/looks.hpp"

namespace cardtree::app {

/// A game's files, parted into what a browser needs before the game starts, and the rest.
struct Downloads {
  /// One for every path. That of a later file is an interim one.
  ExportFiles first{};
  /// In the order of fetching.
  std::vector<std::pair<std::string, ExportFile>> later{};
};

/// `files` are the game's, with the program's fonts whole. The first download has all that is not
/// a picture, a sound or a theme's font, and as many of the opening's files as keep it within
/// `budget` bytes once it is compressed. Its fonts are cut down to the game's characters; with
/// `whole_fonts` the whole ones follow.
Result<Downloads> plan_downloads(const Looks& looks, ExportFiles files, std::int64_t budget,
                                 bool whole_fonts);

}  // namespace cardtree::app
