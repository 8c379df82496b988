#include <windows.h>

#include <string>

#include "core/base/links.hpp"

namespace cardtree {

namespace fs = std::filesystem;

namespace {

/// Calls a function that fills a buffer or says how long it must be. Empty if it fails.
template <typename Fill>
std::wstring filled_name(const Fill& fill) {
  std::wstring name(fill(nullptr, 0), L'\0');
  const DWORD length = fill(name.data(), static_cast<DWORD>(name.size()));
  name.resize(length < name.size() ? length : 0);
  return name;
}

fs::path full_name(const fs::path& path) {
  return filled_name([&](wchar_t* name, DWORD size) {
    return GetFullPathNameW(path.c_str(), size, name, nullptr);
  });
}

/// The name of what opening the path reaches. Empty if that is nothing.
fs::path final_name(const fs::path& full) {
  // A pack may name another machine, and to look there would sign the user in to it.
  if (full.native().starts_with(LR"(\\)")) {
    return {};
  }
  HANDLE file = CreateFileW(full.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    return {};
  }
  const std::wstring name = filled_name(
      [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file, text, size, 0); });
  CloseHandle(file);
  constexpr std::wstring_view kShare = LR"(\\?\UNC\)";
  constexpr std::wstring_view kDrive = LR"(\\?\)";
  if (name.starts_with(kShare)) {
    return LR"(\\)" + name.substr(kShare.size());
  }
  return name.starts_with(kDrive) ? name.substr(kDrive.size()) : name;
}

}  // namespace

// A link is whatever is reached under another name than its own. That holds for every kind of link,
// and not for the other reparse points, such as OneDrive's files.
bool is_link(const fs::path& path) {
  const fs::path full = full_name(path);
  const fs::path reached = final_name(full);
  return !reached.empty() && reached != final_name(full.parent_path()) / full.filename();
}

std::optional<fs::path> without_links(const fs::path& path) {
  const fs::path full = full_name(path);
  fs::path missing;
  for (fs::path start = full; start.has_relative_path(); start = start.parent_path()) {
    if (const fs::path reached = final_name(start); !reached.empty()) {
      return missing.empty() ? reached : reached / missing;
    }
    missing = missing.empty() ? start.filename() : start.filename() / missing;
  }
  return full.empty() ? std::nullopt : std::optional{full};
}

}  // namespace cardtree
