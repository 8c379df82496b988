#pragma once

// A MinGW build includes this before every source file.
//
// All our strings are UTF-8, and so is what `path::string()` gives. But until 12.3, libstdc++ makes
// a path from a narrow string by the C locale (GCC bug 95048), which garbles every name but ASCII.
// This is the conversion that later releases make.

#include <filesystem>

#if defined(_GLIBCXX_FILESYSTEM_IS_WINDOWS) && _GLIBCXX_RELEASE == 12
template <>
inline auto std::filesystem::path::_S_convert<char>(const char* first, const char* last) {
  return __detail::__wstr_from_utf8(std::string_view(first, last - first));
}
#endif
