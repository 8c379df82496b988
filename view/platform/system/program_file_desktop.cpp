#include "view/platform/system/program_file.hpp"

#include <whereami.h>

#include <algorithm>
#include <cstddef>
#include <string>

namespace cardtree::platform {

std::filesystem::path program_file() {
  const int length = std::max(0, wai_getExecutablePath(nullptr, 0, nullptr));
  std::u8string path(static_cast<std::size_t>(length), u8'\0');
  wai_getExecutablePath(reinterpret_cast<char*>(path.data()), length, nullptr);
  return path;
}

}  // namespace cardtree::platform
