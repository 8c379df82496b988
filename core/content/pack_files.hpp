#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "cardtree/content.hpp"

namespace cardtree {

class TranslationFile;

/// A pack as it was written: its main document, with the `pack` key, and then any others.
struct PackSource {
  std::filesystem::path folder{};
  std::vector<Json> documents{};
  /// False if a file could not be read. An id that seems to be missing may then be in that file.
  bool whole = true;
  std::vector<std::shared_ptr<const TranslationFile>> translations{};
};

/// Reads `std`, then each folder after what it depends on. A pack named twice is read once.
std::vector<PackSource> read_packs(std::span<const std::filesystem::path> folders,
                                   const std::filesystem::path& data_folder, Diagnostics& faults);

}  // namespace cardtree
