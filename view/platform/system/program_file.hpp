#pragma once

#include <filesystem>

namespace cardtree::platform {

/// This program's own file, with links followed. Empty if the system does not tell.
std::filesystem::path program_file();

}  // namespace cardtree::platform
