#include "app/player/web/unzip_pack.hpp"

#include <fmt/core.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "cardtree/json.hpp"
#include "core/base/files.hpp"
#include "core/base/utf8.hpp"

namespace cardtree::app {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMostUnzippedBytes = std::uint64_t{512} << 20U;
constexpr std::uint64_t kMostZipEntries = 20'000;

struct ZipEntry {
  /// With `/` between folders. A folder's ends in one.
  std::string name{};
  std::uint64_t size = 0;
  bool has_password = false;
};

Diagnostic broken_zip() { return {"this zip file is broken, or was not downloaded whole"}; }

Result<ZipEntry> read_entry(unzFile zip) {
  unz_file_info64 info{};
  std::string name(UINT16_MAX, '\0');
  if (unzGetCurrentFileInfo64(zip, &info, name.data(), name.size(), nullptr, 0, nullptr, 0) !=
      UNZ_OK) {
    return broken_zip();
  }
  name.resize(info.size_filename);
  if (without_controls(name) != name) {
    return Diagnostic{.message = fmt::format("the name '{}' is not UTF-8", without_controls(name)),
                      .hint = "zip the pack with a program that writes UTF-8 names"};
  }
  // Some programs on Windows write these.
  std::ranges::replace(name, '\\', '/');
  if (const fs::path path{name}; path.is_absolute() || std::ranges::count(path, "..") > 0) {
    return Diagnostic{fmt::format("'{}' lies outside the zip's own folder", name)};
  }
  return ZipEntry{name, info.uncompressed_size, (info.flag & 1U) != 0};
}

/// macOS adds a folder of its own, and a pack's hidden files, such as .git, are never read.
bool is_left_out(const ZipEntry& entry) {
  return entry.name.ends_with('/') ||
         std::ranges::any_of(fs::path{entry.name}.lexically_normal(), [](const fs::path& part) {
           return part == "__MACOSX" || part.string().starts_with('.');
         });
}

Result<void> extract_entry(unzFile zip, const ZipEntry& entry, const fs::path& file) {
  if (entry.has_password) {
    return Diagnostic{"this zip file has a password"};
  }
  if (unzOpenCurrentFile(zip) != UNZ_OK) {
    return Diagnostic{.message = fmt::format("cannot unzip '{}'", entry.name),
                      .hint = "zip the pack with the usual method, deflate"};
  }
  std::string bytes(entry.size, '\0');
  const int read = unzReadCurrentFile(zip, bytes.data(), bytes.size());
  // Closing it checks its sum.
  if (unzCloseCurrentFile(zip) != UNZ_OK || read != std::ssize(bytes)) {
    return broken_zip();
  }
  const Result<void> made = make_folder(file.parent_path());
  return made ? write_atomically(file, bytes) : made;
}

/// Returns the folders that have a pack.json, by their depth.
Result<std::map<std::ptrdiff_t, std::vector<fs::path>>> extract_all(const fs::path& file,
                                                                    const fs::path& folder) {
  const std::unique_ptr<void, decltype(&unzClose)> zip{unzOpen64(file.c_str()), unzClose};
  unz_global_info64 whole{};
  if (!zip || unzGetGlobalInfo64(zip.get(), &whole) != UNZ_OK) {
    return broken_zip();
  }
  if (whole.number_entry > kMostZipEntries) {
    return Diagnostic{fmt::format("a zip may hold at most {} files", kMostZipEntries)};
  }
  std::map<std::ptrdiff_t, std::vector<fs::path>> packs;
  std::uint64_t room = kMostUnzippedBytes;
  for (std::uint64_t index = 0; index < whole.number_entry; ++index) {
    const bool is_there = index == 0 || unzGoToNextFile(zip.get()) == UNZ_OK;
    const Result<ZipEntry> entry = is_there ? read_entry(zip.get()) : broken_zip();
    if (!entry) {
      return entry.errors();
    }
    if (is_left_out(*entry)) {
      continue;
    }
    if (entry->size > room) {
      return Diagnostic{fmt::format("a zip may hold at most {} MiB", kMostUnzippedBytes >> 20U)};
    }
    room -= entry->size;
    const fs::path path = (folder / entry->name).lexically_normal();
    if (const Result<void> written = extract_entry(zip.get(), *entry, path); !written) {
      return written.errors();
    }
    if (path.filename() == "pack.json") {
      packs[std::ranges::distance(path)].push_back(path.parent_path());
    }
  }
  return packs;
}

/// Those on which none of the others depends.
std::vector<fs::path> last_to_load(std::vector<fs::path> packs) {
  std::set<std::string> needed;
  for (const fs::path& pack : packs) {
    const Result<Json> json = read_json(pack / "pack.json");
    const Json depends = json ? (*json)["pack"]["depends"] : Json{};
    for (const Json& id : depends.items()) {
      needed.insert(id.text());
    }
  }
  std::erase_if(packs, [&](const fs::path& pack) { return needed.contains(pack.filename()); });
  return packs;
}

}  // namespace

Result<fs::path> unzip_pack(const fs::path& zip, const fs::path& folder) {
  const auto packs = extract_all(zip, folder);
  if (!packs) {
    return packs.errors();
  }
  if (packs->empty()) {
    return Diagnostic{"this zip file has no pack.json"};
  }
  const std::vector<fs::path>& highest = packs->begin()->second;
  const std::vector<fs::path> last = highest.size() == 1 ? highest : last_to_load(highest);
  if (last.size() != 1) {
    return Diagnostic{.message = "this zip file has several packs",
                      .hint = "zip one pack, with only the packs that it depends on beside it"};
  }
  return last.front();
}

}  // namespace cardtree::app
