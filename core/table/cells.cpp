#include "core/table/cells.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <vector>

#include "cardtree/json.hpp"
#include "core/base/csv.hpp"
#include "core/base/utf8.hpp"

namespace cardtree::table {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::array<std::string_view, 7> kSpaces{" ",        "\t",           "\n",          "\r",
                                                  "\xC2\xA0", "\xE2\x80\xAF", "\xE3\x80\x80"};

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

std::vector<std::string_view> pieces_of(std::string_view text, std::string_view marks) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find_first_of(marks);
    pieces.push_back(text.substr(0, end));
  }
  return pieces;
}

void replace_each(std::string& text, std::string_view old, std::string_view with) {
  for (std::size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
}

/// Text that is not UTF-8 stays as it is.
std::string normalised(std::string_view text, bool narrows) {
  const std::string copy{trimmed(text)};
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE |
                                                      (narrows ? UTF8PROC_COMPAT : 0));
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(copy.data()),
                                             std::ssize(copy), &mapped, options);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner{mapped, std::free};
  std::string plain = size < 0 ? copy : std::string(mapped, mapped + size);
  std::erase(plain, '\r');
  replace_each(plain, "\xC2\xA0", " ");
  return plain;
}

bool is_month(std::string_view word) {
  constexpr std::string_view kMonths =
      " jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june "
      "july august september october november december mär mrz mai okt dez janv févr mars avr "
      "juin juil août déc ene abr ago dic ";
  return kMonths.find(' ' + lower_case(word) + ' ') != std::string_view::npos;
}

/// Whether a spreadsheet would store something other than these letters.
bool would_be_converted(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  const bool is_figure =
      text.find_first_of(kDigits) != std::string_view::npos &&
      text.find_first_not_of("0123456789 .,:/%$()+-eE") == std::string_view::npos;
  return is_figure || looks_like_date(text) || looks_like_result(text);
}

/// The digits before a decimal mark, without the marks between their thousands.
std::optional<std::string> whole_digits(std::string_view text, char mark) {
  const std::vector<std::string_view> groups = pieces_of(text, mark == '.' ? ", '" : ". '");
  std::string digits;
  for (const std::string_view group : groups) {
    const bool fits =
        digits.empty() ? group.size() <= 3 && !group.starts_with('0') : group.size() == 3;
    if (!is_digits(group) || (groups.size() > 1 && !fits)) {
      return std::nullopt;
    }
    digits += group;
  }
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : kSpaces) {
      text.remove_prefix(text.starts_with(space) ? space.size() : 0);
      text.remove_suffix(text.ends_with(space) ? space.size() : 0);
    }
  }
  return text;
}

std::string as_seen(std::string_view text) { return normalised(text, false); }

std::string narrowed(std::string_view text) { return normalised(text, true); }

std::string header_key(std::string_view header) {
  std::string text = lower_case(narrowed(header));
  for (const std::string_view space : kSpaces) {
    replace_each(text, space, " ");
  }
  std::string key;
  for (const std::string_view word : pieces_of(text, " ._-#()'")) {
    key.append(key.empty() || word.empty() ? "" : " ").append(word);
  }
  return key;
}

bool looks_like_date(std::string_view text) {
  int numbers = 0;
  int months = 0;
  for (const std::string_view piece : pieces_of(text, " -/.,:")) {
    if (is_digits(piece)) {
      ++numbers;
    } else if (!piece.empty() && is_month(piece)) {
      ++months;
    } else if (!piece.empty() && piece != "AM" && piece != "PM") {
      return false;
    }
  }
  const bool is_number = read_number(text, '.') || read_number(text, ',');
  return !is_number && numbers > 0 && numbers + months > 1;
}

bool looks_like_result(std::string_view text) {
  constexpr std::array<std::string_view, 10> kWords{"true", "false", "wahr",      "falsch", "vrai",
                                                    "faux", "falso", "verdadero", "#n/a",   "#nv"};
  return std::ranges::find(kWords, lower_case(text)) != kWords.end() || text.starts_with("Err:") ||
         text.starts_with("###") ||
         (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?')));
}

std::string text_cell(std::string_view text) {
  const bool needs_own = would_be_converted(text) && !looks_like_formula(text);
  return csv_text((needs_own ? "'" : "") + std::string{text});
}

std::optional<std::string_view> behind_apostrophe(std::string_view cell) {
  if (cell.starts_with('\'') && (looks_like_formula(cell) || would_be_converted(cell))) {
    return cell.substr(1);
  }
  return std::nullopt;
}

std::optional<std::string> read_number(std::string_view cell, char mark) {
  std::string plain = narrowed(cell);
  replace_each(plain, "−", "-");
  replace_each(plain, "’", "'");
  std::string_view text = plain;
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative || text.starts_with('+') ? 1 : 0);

  const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
  const std::size_t point = std::min(text.find(mark), exponent);
  std::string_view decimals = point < exponent ? text.substr(point + 1, exponent - point - 1) : "0";
  std::optional<std::string> number =
      point == 0 && point < exponent ? "0" : whole_digits(text.substr(0, point), mark);
  if (!number || !is_digits(decimals)) {
    return std::nullopt;
  }
  decimals = decimals.substr(0, decimals.find_last_not_of('0') + 1);
  number->append(decimals.empty() ? "" : ".").append(decimals);
  if (exponent < text.size()) {
    const std::optional<double> value = Json{*number + std::string{text.substr(exponent)}}.real();
    if (!value) {
      return std::nullopt;
    }
    number = Json{*value}.text();
  }
  return is_negative && number != "0" ? '-' + *number : *number;
}

}  // namespace cardtree::table
