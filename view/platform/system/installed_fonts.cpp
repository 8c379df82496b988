#include "view/platform/system/installed_fonts.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace cardtree::platform {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> font_folders() {
  std::vector<fs::path> roots{"/usr/share/fonts", "/usr/local/share/fonts"};
  if (const char* home = std::getenv("HOME")) {
    roots.push_back(fs::path{home} / ".local/share/fonts");
  }
  return roots;
}

}  // namespace

std::unordered_map<std::string, fs::path> find_installed_fonts(
    std::span<const std::string_view> names) {
  std::unordered_map<std::string, fs::path> found;
  for (const fs::path& root : font_folders()) {
    std::error_code error;
    for (fs::recursive_directory_iterator file{root, fs::directory_options::skip_permission_denied,
                                               error};
         !error && file != fs::recursive_directory_iterator{}; file.increment(error)) {
      const std::string name = file->path().filename().string();
      if (std::ranges::count(names, name) > 0) {
        found.try_emplace(name, file->path());
      }
    }
  }
  return found;
}

}  // namespace cardtree::platform
