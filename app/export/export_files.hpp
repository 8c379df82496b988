#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "cardtree/result.hpp"

namespace cardtree::app {

/// One file of an export: a copy of `source`, or `bytes` if it has none.
struct ExportFile {
  std::filesystem::path source{};
  std::string bytes{};
  bool is_program = false;

  [[nodiscard]] Result<std::string> read() const;
  [[nodiscard]] std::uintmax_t size() const;
};

/// By path within the export, in UTF-8 and with `/` between folders.
using ExportFiles = std::map<std::string, ExportFile>;

/// Every file under the folder, each named `prefix` and then its path within it.
Result<ExportFiles> files_of_folder(const std::filesystem::path& folder, const std::string& prefix);

/// The text as a file's name that every platform allows. `_` replaces what one does not.
std::string portable_name(std::string_view text);
/// Refuses a name that is not plain UTF-8. With `for_windows`, it also refuses one that Windows
/// does not allow, and two files whose names differ only in case.
Result<void> check_names(const ExportFiles& files, bool for_windows);

/// 16 hex digits.
std::string hash_name(std::string_view bytes);

}  // namespace cardtree::app
