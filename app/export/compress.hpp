#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "app/export/export_files.hpp"

namespace cardtree::app {

/// The same bytes always give the same result.
std::string gzip(std::string_view bytes);

/// Each name in it has `prefix` before it. Programs keep their executable bit.
Result<void> write_zip(const std::filesystem::path& zip, const ExportFiles& files,
                       const std::string& prefix);
/// Whether `write_zip` wrote this file.
bool is_exported_zip(const std::filesystem::path& file);

}  // namespace cardtree::app
