#include "core/content/pack_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/json_reader.hpp"
#include "core/base/links.hpp"
#include "core/content/pack_folders.hpp"
#include "core/content/stray_files.hpp"
#include "core/content/translation_file.hpp"

namespace cardtree {
namespace {

namespace fs = std::filesystem;

/// A link counts wherever it leads, so that the answer tells nothing of what lies outside.
bool holds_pack(const fs::path& folder) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(folder / "pack.json", ignored);
  return fs::is_regular_file(status) || fs::is_symlink(status);
}

void read_translation(const fs::path& file, PackSource& pack, Diagnostics& faults) {
  const auto read = TranslationFile::read(file);
  if (!read) {
    faults.push_back(file_warning(file, read.errors().front().message, ""));
  } else if ((*read)->language().empty()) {
    faults.push_back(file_warning(file, "this file is not loaded, since it names no language",
                                  R"(put "Language: de\n" in its header, or name it de.po)"));
  } else {
    pack.translations.push_back(*read);
  }
}

void read_further_files(PackSource& pack, const PackFolders& allowed, Diagnostics& faults) {
  const auto is_set_aside = [&](const fs::path& path) {
    return path == pack.folder / "assets" || path == pack.folder / "tests" ||
           path == pack.folder / "pack.json" || holds_pack(path);
  };
  for (const fs::path& file : allowed.files_under(pack.folder, faults, is_set_aside)) {
    if (has_content_name(file) && !(file == pack.folder / kThemeFile && holds_theme(file))) {
      FurtherFile read = read_further_file(file, faults);
      pack.whole &= !read.is_broken;
      if (read.content) {
        pack.documents.push_back(std::move(*read.content));
      }
    } else if (has_po_name(display_name(file.filename()))) {
      read_translation(file, pack, faults);
    }
  }
}

class PackReader {
 public:
  PackReader(fs::path data_folder, Diagnostics& faults)
      : data_folder_(std::move(data_folder)), faults_(faults) {}

  void read(const fs::path& folder) {
    if (!holds_pack(folder)) {
      report_missing(folder);
      return;
    }
    if (!seen_.insert(without_links(folder).value_or(folder)).second) {
      return;
    }
    PackSource pack{folder};
    std::optional<Json> main = read_main_file(folder);
    pack.whole = main.has_value();
    pack.documents.push_back(main ? std::move(*main) : Json{});
    for (const Json& dependency : pack.documents[0]["pack"]["depends"].items()) {
      pack.whole &= read_dependency(dependency, folder);
    }
    packs_.push_back(std::move(pack));
  }

  /// The further files are read last, since a link may lead into any loaded pack.
  std::vector<PackSource> finish() {
    const PackFolders allowed{std::vector(seen_.begin(), seen_.end())};
    for (PackSource& pack : packs_) {
      read_further_files(pack, allowed, faults_);
    }
    return std::move(packs_);
  }

 private:
  std::optional<Json> read_main_file(const fs::path& folder) {
    const fs::path file = folder / "pack.json";
    if (is_link(file) && !PackFolders{std::vector(seen_.begin(), seen_.end())}.hold(file)) {
      faults_.push_back(leads_outside(display_name(file), {}));
      faults_.back().severity = Severity::error;
      return std::nullopt;
    }
    return read_json(file, faults_);
  }

  void report_missing(const fs::path& folder) {
    std::error_code ignored;
    const std::string name = display_name(folder);
    if (fs::is_directory(folder, ignored)) {
      faults_.push_back({fmt::format("{} holds no pack.json", name),
                         {},
                         "a pack is a folder with a pack.json; `cardtree new DIR` starts one"});
    } else if (fs::exists(folder, ignored)) {
      faults_.push_back({fmt::format("{} is a file, not a pack", name),
                         {},
                         "name the folder that holds pack.json"});
    } else {
      faults_.push_back({fmt::format("the pack folder {} does not exist", name)});
    }
  }

  [[nodiscard]] bool is_loaded(const std::string& id) const {
    return std::ranges::any_of(packs_, [&](const PackSource& pack) {
      return pack.documents[0]["pack"]["id"].text() == id;
    });
  }

  bool read_dependency(const Json& dependency, const fs::path& dependant) {
    const std::string& id = dependency.text();
    const bool is_plain_name = id.find_first_not_of('.') != std::string::npos &&
                               id.find_first_of(std::string_view{"/\\:\0", 4}) == std::string::npos;
    const fs::path name{std::u8string{id.begin(), id.end()}};
    for (const fs::path& parent : {dependant / "..", data_folder_}) {
      if (is_plain_name && !is_loaded(id) && holds_pack(parent / name)) {
        read(parent / name);
      }
    }
    if (!is_loaded(id)) {
      faults_.push_back(
          {fmt::format("the pack '{}' is not loaded before this one", id), dependency.where(),
           "name it with an earlier --pack, or put it in a folder of that name beside this pack; "
           "two packs cannot depend on each other"});
    }
    return is_loaded(id);
  }

  fs::path data_folder_;
  Diagnostics& faults_;
  std::set<fs::path> seen_;
  std::vector<PackSource> packs_;
};

}  // namespace

std::vector<PackSource> read_packs(std::span<const fs::path> folders, const fs::path& data_folder,
                                   Diagnostics& faults) {
  PackReader reader{data_folder, faults};
  reader.read(data_folder / "std");
  if (folders.empty()) {
    reader.read(data_folder / "sample");
  }
  for (const fs::path& folder : folders) {
    reader.read(folder);
  }
  return reader.finish();
}

}  // namespace cardtree
