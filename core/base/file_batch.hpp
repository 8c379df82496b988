#pragma once

#include <deque>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "cardtree/result.hpp"
#include "core/base/interrupt.hpp"

namespace cardtree {

/// Files that take the place of earlier ones only once all of them are written. Until `commit`,
/// each is a hidden draft beside its place. A failure or Ctrl-C removes the drafts, and the folders
/// that were made for them. Follows links and keeps permissions, as `write_atomically` does.
class FileBatch {
 public:
  FileBatch() = default;
  FileBatch(const FileBatch&) = delete;
  FileBatch& operator=(const FileBatch&) = delete;
  ~FileBatch();

  /// Makes a folder and those above it.
  Result<void> add_folder(const std::filesystem::path& folder);
  Result<void> add(const std::filesystem::path& file, std::string_view bytes);
  /// An empty draft of the file, for another program to fill.
  Result<std::filesystem::path> add_empty(const std::filesystem::path& file);
  /// Returns once the files are on the disk.
  Result<void> commit();

 private:
  /// A draft, or a folder if it has no target.
  struct Made {
    Made(std::filesystem::path made, std::filesystem::path replaced);

    std::filesystem::path path;
    std::filesystem::path target;
    OnInterrupt removal;
  };

  std::deque<Made> made_;
};

}  // namespace cardtree
