#include "app/cli/program_file.hpp"

#include <cstdlib>
#include <sstream>
#include <string>

namespace cardtree::app {

std::filesystem::path find_program(std::string_view name, std::string_view search_path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (name.find('/') != std::string_view::npos) {
    return fs::canonical(name, ignored);
  }
  std::istringstream folders{std::string{search_path}};
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path file = fs::path{folder} / name;
    const fs::file_status status = fs::status(file, ignored);
    if (is_regular_file(status) && (status.permissions() & fs::perms::owner_exec) != fs::perms{}) {
      return fs::canonical(file, ignored);
    }
  }
  return {};
}

const std::filesystem::path& program_file(std::string_view argv0) {
  static const std::filesystem::path file = [&] {
    std::error_code no_proc;
    const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe", no_proc);
    const char* search_path = std::getenv("PATH");
    return no_proc ? find_program(argv0, search_path != nullptr ? search_path : "") : own;
  }();
  return file;
}

}  // namespace cardtree::app
