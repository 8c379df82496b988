#include "app/export/pack_contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"
#include "core/content/pack_files.hpp"
#include "core/content/stray_files.hpp"
#include "core/content/translation_file.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDataPrefix = "data/";

/// With its links left as they are, since an export holds a copy in the place of each.
fs::path whole_path(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

std::set<fs::path> files_read(const Looks& looks) {
  const view::Catalog& catalog = looks.catalog();
  std::set<fs::path> files;
  std::vector<fs::path> folders;
  for (const Pack* pack : catalog.content().packs()) {
    folders.push_back(pack->folder);
    const fs::path theme = pack->folder / kThemeFile;
    if (PackFolders{catalog.content()}.hold(theme) && holds_theme(theme)) {
      files.insert(theme);
    }
  }
  Diagnostics reported_on_loading;
  for (const PackSource& pack :
       read_packs(folders, folders.front().parent_path(), reported_on_loading)) {
    for (const Json& document : pack.documents) {
      // The name has lost each `..`, which may have followed a link.
      const fs::path named = document.where().file ? document.where().file->name() : "pack.json";
      files.insert(pack.folder / whole_path(named).lexically_relative(whole_path(pack.folder)));
    }
    for (const auto& translation : pack.translations) {
      files.insert(translation->path());
    }
  }
  for (const view::Sheet* sheet : catalog.assets().sheets()) {
    files.insert(sheet->files.begin(), sheet->files.end());
  }
  files.merge(sounds_and_fonts(looks));
  std::erase_if(files, [](const fs::path& file) {
    std::error_code ignored;
    return !fs::is_regular_file(file, ignored);
  });
  return files;
}

bool is_plain_text(const fs::path& file) {
  const std::string extension = lower_case(display_name(file.extension()));
  return extension.empty() || extension == ".txt" || extension == ".md";
}

/// "LICENSE" and "Roboto-OFL.txt", but not "license-key.txt".
bool has_licence_name(const fs::path& file) {
  constexpr std::array<std::string_view, 7> kWords{"licence", "license", "copying",    "ofl",
                                                   "credits", "notice",  "attribution"};
  const std::string stem = lower_case(display_name(file.stem()));
  return std::ranges::count(kWords, stem.substr(stem.find_last_of("-_ .") + 1)) > 0;
}

}  // namespace

PackPlaces::PackPlaces(const Content& content) {
  std::set<std::string> taken;
  for (const Pack* pack : content.packs()) {
    std::string folder = portable_name(pack->id);
    std::ranges::replace(folder, '.', '_');
    while (!taken.insert(lower_case(folder)).second) {
      folder += '_';
    }
    folders_.push_back(folder);
    sources_.push_back(whole_path(pack->folder));
  }
}

std::string PackPlaces::name_of(const fs::path& file) const {
  // One pack may lie within another, so the shortest way to the file tells whose it is.
  std::string name;
  std::size_t shortest = std::string::npos;
  for (std::size_t pack = 0; pack < sources_.size(); ++pack) {
    const std::string within = display_name(whole_path(file).lexically_relative(sources_[pack]));
    if (!within.empty() && !within.starts_with("../") && within.size() < shortest) {
      shortest = within.size();
      name = fmt::format("{}{}/{}", kDataPrefix, folders_[pack], within);
    }
  }
  return name;
}

std::set<fs::path> sounds_and_fonts(const Looks& looks) {
  std::set<fs::path> files;
  for (const view::Sound* sound : looks.catalog().assets().sounds()) {
    files.insert(sound->file);
    files.insert(sound->other_files.begin(), sound->other_files.end());
  }
  const view::FontLists& fonts = looks.catalog().theme().fonts;
  for (const auto* list : {&fonts.body, &fonts.title, &fonts.fallback}) {
    for (const view::FontSource& font : *list) {
      files.insert(font.file);
    }
  }
  files.erase(fs::path{});
  return files;
}

Result<ExportFiles> pack_contents(const Looks& looks) {
  const PackPlaces places{looks.catalog().content()};
  ExportFiles files;
  Diagnostics faults;
  for (const fs::path& file : files_read(looks)) {
    if (const std::string name = places.name_of(file); !name.empty()) {
      files[name] = {file};
    } else {
      faults.push_back(
          {.message = fmt::format("cannot export {}: it lies in no pack", display_name(file)),
           .hint = "move it into the pack, or put a link to it there and name that"});
    }
  }
  return faults.empty() ? Result<ExportFiles>{std::move(files)} : faults;
}

ExportFiles pack_licences(const Content& content, const ExportFiles& contents) {
  const PackPlaces places{content};
  const auto holds_contents = [&](const std::string& folder) {
    const auto next = contents.lower_bound(folder);
    return next != contents.end() && next->first.starts_with(folder);
  };
  ExportFiles licences;
  for (const Pack* pack : content.packs()) {
    Diagnostics reported_by_check;
    for (const fs::path& file : PackFolders{content}.files_under(pack->folder, reported_by_check)) {
      const std::string name = places.name_of(file);
      const std::string top =
          lower_case(display_name(*file.lexically_relative(pack->folder).begin()));
      const bool is_licence =
          top == "licences" || top == "licenses" ||
          (has_licence_name(file) && holds_contents(name.substr(0, name.rfind('/') + 1)));
      if (is_licence && is_plain_text(file)) {
        licences["licences/packs/" + name.substr(kDataPrefix.size())] = {file};
      }
    }
  }
  return licences;
}

}  // namespace cardtree::app
