#include "view/workbench/editing/watcher.hpp"

#include <string>

#include "view/assets/names.hpp"

namespace cardtree::view {
namespace {

bool is_pack_file(const std::filesystem::path& file) {
  return is_image_file(file) || extension_of(file) == ".json" || extension_of(file) == ".wav";
}

}  // namespace

FileStamps::FileStamps(const std::vector<std::filesystem::path>& folders) {
  for (const std::filesystem::path& folder : folders) {
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry{folder, error}, end;
         !error && entry != end; entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      std::error_code ignored;
      if (name.starts_with('.') || (entry.depth() == 0 && name == "tests")) {
        entry.disable_recursion_pending();
      } else if (is_pack_file(entry->path())) {
        files_[entry->path()] = {entry->file_size(ignored), entry->last_write_time(ignored)};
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
