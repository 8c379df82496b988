#pragma once

#include <filesystem>
#include <vector>

#include "app/window/local_battle.hpp"

namespace cardtree::app {

/// The unfinished battles of one game, a file each, so that starting one never overwrites another.
class SaveSlots {
 public:
  /// Of runs, and of all else.
  static constexpr std::size_t kMostSaves = 3;

  /// Each pack has a folder under `root`, for the saves of its own battles. So loading a mod, or
  /// leaving it out again, hides none.
  SaveSlots(Content content, std::filesystem::path root);

  /// The newest `kMostSaves` of the loaded packs, newest first. Removes those that are over, and
  /// all but the newest `kMostSaves` of each folder. A file that
  /// cannot be read is left untouched, and adds to `refusals`.
  std::vector<LocalBattle> load(Diagnostics& refusals) const;
  /// A name that no save has, for a save of this battle. Its folder is made if that is possible.
  [[nodiscard]] std::filesystem::path unused_file(const Definition* battle = nullptr) const;

 private:
  Content content_;
  std::filesystem::path root_;
};

/// Removes the battle's save file, if it has one.
void discard_save(LocalBattle& local);

}  // namespace cardtree::app
