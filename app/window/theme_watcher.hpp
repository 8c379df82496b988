#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

#include "cardtree/looks.hpp"

namespace cardtree::app {

/// Notices edits to the packs' themes, and to the pictures and fonts that they use.
class ThemeWatcher {
 public:
  explicit ThemeWatcher(Looks looks);

  [[nodiscard]] const Looks& looks() const { return looks_; }
  /// Loads the looks again if a file has changed since the last call, and says whether it did. The
  /// rules, and all else that the packs define, stay as they were.
  Result<bool> reload_if_changed();

 private:
  using Stamps = std::vector<std::pair<std::uintmax_t, std::filesystem::file_time_type>>;

  [[nodiscard]] Stamps stamps() const;

  Looks looks_;
  Stamps seen_;
};

}  // namespace cardtree::app
