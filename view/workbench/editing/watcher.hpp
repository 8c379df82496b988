#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

#include "cardtree/content.hpp"

namespace cardtree::view {

/// The size and time of each file that the packs could read. Comparing two of these finds an edit
/// however the editor saved it, on any file system.
class FileStamps {
 public:
  FileStamps() = default;
  explicit FileStamps(const std::vector<std::filesystem::path>& folders);

  /// The files that are new or different here.
  [[nodiscard]] std::vector<std::filesystem::path> changed_since(const FileStamps& earlier) const;
  bool operator==(const FileStamps&) const = default;

 private:
  std::map<std::filesystem::path, std::pair<std::uintmax_t, std::filesystem::file_time_type>>
      files_;
};

std::vector<std::filesystem::path> folders_of(const Content& content);

}  // namespace cardtree::view
