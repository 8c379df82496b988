#pragma once

#include <filesystem>
#include <vector>

#include "cardtree/content.hpp"
#include "view/workbench/editing/watcher.hpp"

namespace cardtree::app {

/// Finds what the workbench has saved since the packs were opened. In a browser those files are
/// only in memory.
class SavedEdits {
 public:
  explicit SavedEdits(const Content& content);

  /// Whether anything has been saved since the last `write_zip`.
  [[nodiscard]] bool has_new() const { return !edited_since(written_).empty(); }
  /// Zips every edited file, as PACK/PATH, and returns the zip.
  Result<std::filesystem::path> write_zip(const std::filesystem::path& folder);

 private:
  [[nodiscard]] std::vector<std::filesystem::path> edited_since(const view::FileStamps& then) const;

  Content content_;
  view::FileStamps opened_;
  view::FileStamps written_;
};

}  // namespace cardtree::app
