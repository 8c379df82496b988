#include "core/content/pack_folders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <sstream>

#include "core/base/environment.hpp"
#include "core/base/json_reader.hpp"
#include "core/base/links.hpp"

namespace cardtree {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr char kPathListSeparator = ';';
#else
constexpr char kPathListSeparator = ':';
#endif

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// What editors, archivers and package managers leave beside a person's files.
bool is_litter(const std::string& name) {
  return name.starts_with('.') || name.starts_with("~$") || name.ends_with('~') ||
         (name.starts_with('#') && name.ends_with('#')) || name == "__MACOSX" ||
         name == "node_modules" || name == "@eaDir";
}

Location place_of_file(const fs::path& file) {
  return {std::make_shared<const SourceFile>(display_name(file), "")};
}

std::vector<fs::path> folders_of_packs(const Content& content) {
  std::vector<fs::path> folders;
  for (const Pack* pack : content.packs()) {
    folders.push_back(pack->folder);
  }
  return folders;
}

/// Lists a tree. Links to folders are followed last, so that each folder is listed once, and under
/// its own name if it has one in the tree.
class FolderLister {
 public:
  FolderLister(const PackFolders& allowed, const PackFolders::Filter& skip, Diagnostics& faults)
      : allowed_(allowed), skip_(skip), faults_(faults) {}

  std::vector<fs::path> list(const fs::path& top) && {
    std::error_code ignored;
    if (is_link(top)) {
      add_link(top);
    } else if (fs::is_directory(top, ignored)) {
      folders_.push_back(top);
    }
    while (!folders_.empty()) {
      const fs::path folder = std::move(folders_.front());
      folders_.pop_front();
      if (listed_.insert(without_links(folder).value_or(folder)).second) {
        add_entries(folder);
      }
    }
    std::ranges::sort(files_);
    return std::move(files_);
  }

 private:
  void add_entries(const fs::path& folder) {
    std::error_code error;
    std::set<fs::directory_entry> entries;
    for (fs::directory_iterator entry{folder, error}, end; !error && entry != end;
         entry.increment(error)) {
      entries.insert(*entry);
    }
    if (error) {
      faults_.push_back(file_warning(folder, "cannot list this folder: " + error.message(), ""));
    }
    for (const fs::directory_entry& entry : entries) {
      if (is_litter(display_name(entry.path().filename()))) {
        continue;
      }
      // `skip` may look at the file, so it is not asked about what lies outside.
      const bool linked = is_link(entry);
      if (skip_ && (!linked || allowed_.hold(entry)) && skip_(entry)) {
        continue;
      }
      if (linked) {
        add_link(entry);
      } else if (entry.is_directory(error)) {
        folders_.push_front(entry);
      } else if (entry.is_regular_file(error)) {
        files_.push_back(entry);
      }
    }
  }

  void add_link(const fs::path& link) {
    std::error_code ignored;
    if (!allowed_.hold(link)) {
      faults_.push_back(leads_outside("this link", place_of_file(link)));
    } else if (fs::is_directory(link, ignored)) {
      folders_.push_back(link);
    } else if (fs::is_regular_file(link, ignored)) {
      files_.push_back(link);
    } else {
      faults_.push_back(file_warning(link, "this link leads to no file", "mend it or remove it"));
    }
  }

  const PackFolders& allowed_;
  const PackFolders::Filter& skip_;
  Diagnostics& faults_;
  std::deque<fs::path> folders_;
  std::set<fs::path> listed_;
  std::vector<fs::path> files_;
};

}  // namespace

PackFolders::PackFolders(std::span<const fs::path> folders) {
  const auto add = [&](const fs::path& folder) {
    if (const auto root = folder.empty() ? std::nullopt : without_links(folder)) {
      roots_.push_back(*root);
    }
  };
  std::ranges::for_each(folders, add);
  std::istringstream list{environment_variable("CARDTREE_ALLOW")};
  for (std::string folder; std::getline(list, folder, kPathListSeparator);) {
    add(folder);
  }
}

PackFolders::PackFolders(const Content& content) : PackFolders(folders_of_packs(content)) {}

bool PackFolders::hold(const fs::path& path) const {
  const std::optional<fs::path> real = without_links(path);
  return real && std::ranges::any_of(roots_, [&](auto& root) { return lies_in(*real, root); });
}

std::vector<fs::path> PackFolders::files_under(const fs::path& folder, Diagnostics& faults,
                                               const Filter& skip) const {
  return FolderLister{*this, skip, faults}.list(folder);
}

Diagnostic leads_outside(std::string_view what, const Location& where) {
  return {fmt::format("{} leads outside the loaded packs, so it is not read", what), where,
          "if the pack is your own, move the file into it, or allow the folder that it leads to "
          "with the environment variable CARDTREE_ALLOW=FOLDER",
          Severity::warning};
}

Diagnostic file_warning(const fs::path& file, std::string message, std::string hint) {
  return {std::move(message), place_of_file(file), std::move(hint), Severity::warning};
}

}  // namespace cardtree
