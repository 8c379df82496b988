#include "core/base/environment.hpp"

#include <cstdlib>
#include <filesystem>

namespace cardtree {

std::string environment_variable(const char* name) {
#ifdef _WIN32
  const wchar_t* value = ::_wgetenv(std::filesystem::path{name}.c_str());
#else
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it
#endif
  return value != nullptr ? std::filesystem::path{value}.string() : "";
}

}  // namespace cardtree
