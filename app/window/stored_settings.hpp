#pragma once

#include <filesystem>
#include <string>

#include "view/ui/settings.hpp"

namespace cardtree::app {

/// The player's settings, and their file in the user's folder. Trouble with the file is a warning
/// on standard error, and the game goes on without it.
class StoredSettings {
 public:
  /// `language`, unless "", holds for this run without being stored.
  StoredSettings(const Result<std::filesystem::path>& folder, const std::string& language);

  [[nodiscard]] gui::Settings& current() { return current_; }
  void save_if_changed();

 private:
  /// Empty once reading or writing it has failed.
  std::filesystem::path file_;
  gui::Settings current_;
  gui::Settings last_seen_;
  std::string stored_language_;
};

}  // namespace cardtree::app
