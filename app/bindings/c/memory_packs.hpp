#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/content/pack_files.hpp"

namespace cardtree::c_api {

/// Packs that a host hands over file by file.
class MemoryPacks {
 public:
  /// Fails unless the path is new, and has a pack's name and a file's.
  void add(std::string path, std::string_view bytes);
  [[nodiscard]] bool empty() const { return packs_.empty(); }
  /// Adds them to `sources`, in the order of their first files. What each depends on must be there
  /// before it.
  void read(std::vector<PackSource>& sources, Diagnostics& faults) const;

 private:
  struct Files {
    std::string name{};
    /// By the path within the pack, which is the order in which a folder's are read.
    std::map<std::string, std::string> bytes{};
  };

  std::vector<Files> packs_;
};

}  // namespace cardtree::c_api
