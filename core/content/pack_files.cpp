#include "core/content/pack_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/json_reader.hpp"

namespace cardtree {
namespace {

namespace fs = std::filesystem;

bool holds_pack(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / "pack.json", ignored);
}

/// The pack's other `.json` files, sorted by path.
std::vector<fs::path> further_files(const fs::path& folder, Diagnostics& faults) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry{folder, error}, end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = display_name(entry->path().filename());
    const bool set_aside = entry.depth() == 0 && (name == "assets" || name == "tests");
    if (name.starts_with('.') || set_aside || holds_pack(entry->path())) {
      entry.disable_recursion_pending();
    } else if ((name.ends_with(".json") || name.ends_with(".JSON")) &&
               !name.ends_with(".schema.json") && (entry.depth() > 0 || name != "pack.json")) {
      files.push_back(entry->path());
    }
  }
  if (error) {
    faults.push_back({fmt::format("cannot list {}: {}", display_name(folder), error.message())});
  }
  std::ranges::sort(files);
  return files;
}

bool is_json_schema(const Json& document) {
  return document["$schema"].text().find("json-schema.org") != std::string::npos;
}

class PackReader {
 public:
  PackReader(fs::path data_folder, Diagnostics& faults)
      : data_folder_(std::move(data_folder)), faults_(faults) {}

  void read(const fs::path& folder) {
    std::error_code ignored;
    if (!holds_pack(folder)) {
      report_missing(folder);
      return;
    }
    if (!seen_.insert(fs::canonical(folder, ignored)).second) {
      return;
    }
    PackSource pack{folder};
    std::optional<Json> main = read_json(folder / "pack.json", faults_);
    pack.whole = main.has_value();
    pack.documents.push_back(main ? std::move(*main) : Json{});
    for (const Json& dependency : pack.documents[0]["pack"]["depends"].items()) {
      pack.whole &= read_dependency(dependency, folder);
    }
    for (const fs::path& file : further_files(folder, faults_)) {
      std::optional<Json> document = read_json(file, faults_);
      pack.whole &= document.has_value();
      if (document && !is_json_schema(*document)) {
        pack.documents.push_back(std::move(*document));
      }
    }
    packs_.push_back(std::move(pack));
  }

  std::vector<PackSource> take() { return std::move(packs_); }

 private:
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
    const bool is_plain_name = !id.empty() && id.find_first_of("/\\:") == std::string::npos;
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
  return reader.take();
}

}  // namespace cardtree
