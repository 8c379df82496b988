#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"

namespace cardtree {

/// Where packs may read: the folders of the loaded packs, and those that the user lists in the
/// environment variable CARDTREE_ALLOW. Nothing that a pack holds can add to them.
class PackFolders {
 public:
  explicit PackFolders(std::span<const std::filesystem::path> folders);
  explicit PackFolders(const Content& content);

  /// Whether the path lies in one of them once its links are followed. The answer does not tell
  /// whether a file exists.
  [[nodiscard]] bool hold(const std::filesystem::path& path) const;

  using Filter = std::function<bool(const std::filesystem::path&)>;
  /// The files at any depth, sorted, except for litter and the files and folders that `skip` picks.
  /// A link is followed if it stays in these folders, and is a warning otherwise.
  [[nodiscard]] std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                                               Diagnostics& faults,
                                                               const Filter& skip = {}) const;

 private:
  std::vector<std::filesystem::path> roots_;
};

/// The warning for a link, or for a path as it was written, that `PackFolders` does not hold.
Diagnostic leads_outside(std::string_view what, const Location& where);

/// A warning about a whole file, which quotes nothing from it.
Diagnostic file_warning(const std::filesystem::path& file, std::string message, std::string hint);

}  // namespace cardtree
