#include "view/workbench/editing/watcher.hpp"

#include <string>

#include "core/content/pack_folders.hpp"
#include "view/assets/names.hpp"

namespace cardtree::view {
namespace {

bool is_pack_file(const std::filesystem::path& file) {
  return is_image_file(file) || extension_of(file) == ".json" || extension_of(file) == ".wav" ||
         extension_of(file) == ".po";
}

}  // namespace

FileStamps::FileStamps(const std::vector<std::filesystem::path>& folders) {
  const PackFolders allowed{folders};
  for (const std::filesystem::path& folder : folders) {
    const auto is_tests = [tests = folder / "tests"](const auto& path) { return path == tests; };
    Diagnostics reported_on_loading;
    for (const auto& file : allowed.files_under(folder, reported_on_loading, is_tests)) {
      if (std::error_code ignored; is_pack_file(file)) {
        files_[file] = {file_size(file, ignored), last_write_time(file, ignored)};
      }
    }
  }
}

std::vector<std::filesystem::path> FileStamps::changed_since(const FileStamps& earlier) const {
  std::vector<std::filesystem::path> changed;
  for (const auto& [file, stamp] : files_) {
    const auto before = earlier.files_.find(file);
    if (before == earlier.files_.end() || before->second != stamp) {
      changed.push_back(file);
    }
  }
  return changed;
}

std::vector<std::filesystem::path> folders_of(const Content& content) {
  std::vector<std::filesystem::path> folders;
  for (const Pack* pack : content.packs()) {
    if (!pack->folder.empty()) {
      folders.push_back(pack->folder);
    }
  }
  return folders;
}

}  // namespace cardtree::view
