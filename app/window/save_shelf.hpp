#pragma once

#include <filesystem>
#include <vector>

#include "app/window/match.hpp"

namespace cardtree::app {

/// The unfinished battles of one game, a file each, so that starting one never costs another.
class SaveShelf {
 public:
  static constexpr std::size_t kMostSaves = 3;

  /// Keeps them in a folder under `root` that is named after the content's last pack.
  SaveShelf(Content content, const std::filesystem::path& root);

  /// Newest first. Removes those that are over, and all but the newest `kMostSaves`. A file that
  /// cannot be read is left untouched, and adds to `refusals`.
  std::vector<Match> load(Diagnostics& refusals) const;
  /// A name that no save has. Its folder is made if that is possible.
  [[nodiscard]] std::filesystem::path unused_file() const;

 private:
  Content content_;
  std::filesystem::path folder_;
};

/// Removes the match's file, if it has one.
void discard_save(Match& match);

}  // namespace cardtree::app
