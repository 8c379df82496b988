#pragma once

#include <filesystem>
#include <vector>

#include "app/window/local_battle.hpp"

namespace cardtree::app {

/// The unfinished battles of one game, a file each, so that starting one never overwrites another.
class SaveSlots {
 public:
  static constexpr std::size_t kMostSaves = 3;

  /// Keeps them in a folder under `root` that is named after the content's last pack.
  SaveSlots(Content content, const std::filesystem::path& root);

  /// Newest first. Removes those that are over, and all but the newest `kMostSaves`. A file that
  /// cannot be read is left untouched, and adds to `refusals`.
  std::vector<LocalBattle> load(Diagnostics& refusals) const;
  /// A name that no save has. Its folder is made if that is possible.
  [[nodiscard]] std::filesystem::path unused_file() const;

 private:
  Content content_;
  std::filesystem::path folder_;
};

/// Removes the battle's save file, if it has one.
void discard_save(LocalBattle& local);

}  // namespace cardtree::app
