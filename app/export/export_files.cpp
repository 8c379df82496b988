#include "app/export/export_files.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"
#include "core/content/po_file.hpp"

namespace cardtree::app {
namespace {

/// Windows takes these for devices, whatever extension follows.
bool is_device_name(std::string_view name) {
  constexpr std::array<std::string_view, 4> kDevices{"con", "prn", "aux", "nul"};
  const std::string stem = lower_case(name.substr(0, name.find('.')));
  return std::ranges::count(kDevices, stem) > 0 ||
         (stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
          stem.back() >= '0' && stem.back() <= '9');
}

}  // namespace

Result<std::string> ExportFile::read() const {
  if (source.empty()) {
    return bytes;
  }
  std::string read(size(), '\0');
  if (!std::ifstream{source, std::ios::binary}.read(read.data(), std::ssize(read))) {
    return Diagnostic{"cannot read " + display_name(source)};
  }
  return read;
}

std::uintmax_t ExportFile::size() const {
  if (source.empty()) {
    return bytes.size();
  }
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(source, error);
  return error ? 0 : size;
}

Result<ExportFiles> files_of_folder(const std::filesystem::path& folder,
                                    const std::string& prefix) {
  ExportFiles files;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry{folder, error}, end;
       !error && entry != end; entry.increment(error)) {
    if (std::error_code ignored; !entry->is_directory(ignored)) {
      files[prefix + display_name(entry->path().lexically_relative(folder))] = {entry->path()};
    }
  }
  if (error) {
    return Diagnostic{fmt::format("cannot list {}: {}", display_name(folder), error.message())};
  }
  return files;
}

std::string portable_name(std::string_view text) {
  std::string name = without_controls(text);
  std::ranges::replace_if(
      name, [](char c) { return std::string_view{R"(<>:"/\|?*)"}.find(c) != std::string::npos; },
      '_');
  if (name.ends_with('.') || name.ends_with(' ')) {
    name.back() = '_';
  }
  return name.empty() || is_device_name(name) ? '_' + name : name;
}

Result<void> check_names(const ExportFiles& files, bool for_windows) {
  Diagnostics faults;
  std::map<std::string, const ExportFile*> by_lower_case;
  for (const auto& [name, file] : files) {
    const auto refuse = [&, &file = file](std::string_view why) {
      faults.push_back(
          {.message = fmt::format("cannot export {}: {}", display_name(file.source), why),
           .hint = "rename it"});
    };
    const auto is_portable = [](std::string_view part) { return portable_name(part) == part; };
    const auto [twin, is_new] = by_lower_case.try_emplace(lower_case(name), &file);
    std::error_code ignored;
    if (without_controls(name) != name) {
      refuse("its name is not UTF-8, or has a control character");
    } else if (for_windows && !std::ranges::all_of(split_at(name, '/'), is_portable)) {
      refuse("Windows does not allow its name");
    } else if (for_windows && !is_new &&
               !std::filesystem::equivalent(twin->second->source, file.source, ignored)) {
      refuse("Windows cannot tell its name from " + display_name(twin->second->source));
    }
  }
  return faults;
}

std::string hash_name(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace cardtree::app
