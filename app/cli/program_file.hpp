#pragma once

#include <filesystem>
#include <string_view>

namespace cardtree::app {

/// The file that a shell runs for `name` with this $PATH, with links followed. Empty if none.
std::filesystem::path find_program(std::string_view name, std::string_view search_path);

/// This program's own file. Where there is no /proc, it is found from the first call's `argv0`.
const std::filesystem::path& program_file(std::string_view argv0 = {});

}  // namespace cardtree::app
