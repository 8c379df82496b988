#include "app/player/web/saved_edits.hpp"

#include "app/export/compress.hpp"
#include "core/base/files.hpp"

namespace cardtree::app {

namespace fs = std::filesystem;

SavedEdits::SavedEdits(const Content& content)
    : content_(content), opened_(view::folders_of(content)), written_(opened_) {}

std::vector<fs::path> SavedEdits::edited_since(const view::FileStamps& then) const {
  std::vector<fs::path> files = view::FileStamps{view::folders_of(content_)}.changed_since(then);
  // Pictures and sounds change too, as they are downloaded.
  std::erase_if(files, [](const fs::path& file) { return !has_json_extension(file); });
  return files;
}

Result<fs::path> SavedEdits::write_zip(const fs::path& folder) {
  ExportFiles files;
  for (const fs::path& file : edited_since(opened_)) {
    for (const Pack* pack : content_.packs()) {
      const fs::path within = file.lexically_relative(pack->folder);
      if (!within.empty() && *within.begin() != "..") {
        files[(portable_name(pack->id) / within).string()] = {.source = file};
      }
    }
  }
  const fs::path zip = folder / (portable_name(content_.packs().back()->id) + "-edits.zip");
  if (const Result<void> written = app::write_zip(zip, files, ""); !written) {
    return written.errors();
  }
  written_ = view::FileStamps{view::folders_of(content_)};
  return zip;
}

}  // namespace cardtree::app
