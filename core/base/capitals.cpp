#include "core/base/capitals.hpp"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/stringoptions.h>

#include <cstdint>

#include "core/base/utf8.hpp"

namespace cardtree {
namespace {

icu::StringPiece as_piece(std::string_view text) {
  return {text.data(), static_cast<std::int32_t>(text.size())};
}

}  // namespace

std::string with_capital(std::string_view text, const std::string& language) {
  std::string changed;
  icu::StringByteSink<std::string> sink{&changed};
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToTitle(language.c_str(), U_TITLECASE_WHOLE_STRING | U_TITLECASE_NO_LOWERCASE,
                            nullptr, as_piece(text), sink, nullptr, status);
  return U_SUCCESS(status) != 0 ? changed : std::string{text};
}

std::string without_capital(std::string_view text, const std::string& language) {
  std::string_view rest = text;
  if (!rest.empty()) {
    take_character(rest);
  }
  if (std::string_view next = rest; next.empty() || !is_lower_case(take_character(next))) {
    return std::string{text};
  }
  std::string changed;
  icu::StringByteSink<std::string> sink{&changed};
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower(language.c_str(), 0,
                            as_piece(text.substr(0, text.size() - rest.size())), sink, nullptr,
                            status);
  return U_SUCCESS(status) != 0 ? changed.append(rest) : std::string{text};
}

}  // namespace cardtree
