#pragma once

#include <filesystem>

#include "cardtree/result.hpp"

namespace cardtree::app {

/// Unzips into a new folder, and returns the folder of the pack to open: the one whose pack.json
/// lies highest, and on which no other there depends. Nothing is written outside `folder`.
Result<std::filesystem::path> unzip_pack(const std::filesystem::path& zip,
                                         const std::filesystem::path& folder);

}  // namespace cardtree::app
