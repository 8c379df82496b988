#include "core/table/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "core/base/utf8.hpp"
#include "core/table/amount.hpp"
#include "core/table/cells.hpp"

namespace cardtree::table {
namespace {

constexpr const char* kKeepAsText =
    "type it again; if it is meant, the cell must start with an apostrophe";
constexpr const char* kKeepLetters = "export again, and save the file as \"CSV UTF-8\"";

bool has_broken_letter(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text) == kReplacementCharacter) {
      return true;
    }
  }
  return false;
}

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

/// Whether saving in a code page has put question marks for letters that the old text had.
bool has_lost_letters(std::string_view text, std::string_view old) {
  const auto foreign = [](std::string_view each) {
    return std::ssize(each) - std::ranges::count_if(each, is_ascii);
  };
  return std::ranges::count(text, '?') > std::ranges::count(old, '?') &&
         foreign(text) < foreign(old);
}

/// Whether it is the old text's UTF-8, read as one letter for each byte.
bool is_garbled(std::string_view text, std::string_view old) {
  if (std::ranges::all_of(old, is_ascii) || count_characters(text) != old.size()) {
    return false;
  }
  return std::ranges::all_of(old, [&](char byte) {
    const char32_t letter = take_character(text);
    const char32_t same = static_cast<unsigned char>(byte);
    return letter == same || (same >= 0x80 && same < 0xA0 && letter >= 0x80);
  });
}

bool has_control(std::string_view text) {
  return std::ranges::any_of(
      text, [](char letter) { return static_cast<unsigned char>(letter) < ' ' && letter != '\n'; });
}

/// Whether it is the count of days that a spreadsheet keeps for a date such as "1.5".
bool is_day_count(const std::string& number, const Field& field) {
  constexpr int kYear2000 = 36526;
  constexpr int kYear2100 = 73051;
  const auto days = Json{number}.integer().value_or(0);
  return days >= kYear2000 && days < kYear2100 && is_plain_number(field.value) &&
         field.value.find('.') != std::string::npos;
}

Result<std::string> choose_number(std::string_view text, const std::string& by_point,
                                  const std::string& by_comma, const Field& field, char mark) {
  const bool has_point = text.find('.') != std::string_view::npos;
  const std::string& thousands = has_point ? by_comma : by_point;
  const std::string& decimal = has_point ? by_point : by_comma;
  if (by_point == by_comma || thousands == field.value) {
    return thousands;
  }
  if (decimal == field.value && decimal.find('.') != std::string::npos) {
    return decimal;
  }
  if (mark != 0) {
    return mark == '.' ? by_point : by_comma;
  }
  return Diagnostic{fmt::format("'{}' may mean {} or {}", text, thousands, decimal),
                    {},
                    "write it with no mark between thousands, or with more or fewer decimals"};
}

/// None if it is no number.
std::optional<Result<std::string>> read_numeric(std::string_view text, const Field& field,
                                                char mark) {
  const std::optional<std::string> by_point = read_number(text, '.');
  const std::optional<std::string> by_comma = read_number(text, ',');
  if (!by_point && !by_comma) {
    return std::nullopt;
  }
  const std::string either = by_point.value_or(by_comma.value_or(""));
  Result<std::string> number = choose_number(text, either, by_comma.value_or(either), field, mark);
  if (number && is_day_count(*number, field)) {
    return Diagnostic{fmt::format("{} looks like a date that was made of {}", text, field.value),
                      {},
                      "format the cell as a number, and type it again"};
  }
  if (number && field.kind == Field::Kind::per_level && *number == "0") {
    return std::string{};
  }
  return number;
}

std::string joined_list(std::string_view text) {
  std::string list;
  for (const std::string& item : split_list(text)) {
    list.append(list.empty() ? "" : ", ").append(item);
  }
  return list;
}

bool may_be_empty(const Field& field) {
  return field.kind == Field::Kind::per_level || field.kind == Field::Kind::most ||
         field.kind == Field::Kind::keywords ||
         (field.kind == Field::Kind::name && field.language != "en");
}

/// What is wrong with changed text that no apostrophe vouches for.
std::optional<Diagnostic> conversion_in(const std::string& text, const Field& field) {
  const auto wrong = [&](std::string_view what) {
    return Diagnostic{fmt::format("'{}' {}", text, what), {}, kKeepAsText};
  };
  const std::optional<std::string> number = read_number(text, '.');
  if (looks_like_date(text)) {
    return wrong("looks like a date that the spreadsheet made");
  }
  if (looks_like_result(text) || (number && number == read_number(field.value, '.'))) {
    return wrong(fmt::format("looks like what the spreadsheet made of '{}'", field.value));
  }
  if (field.is_numeric() && text.starts_with('=')) {
    return Diagnostic{
        fmt::format("'{}' is a formula", text), {}, "save the formula's value in its place"};
  }
  const auto is_letter = [](char each) { return each >= 'A' && is_ascii(each); };
  if (field.is_numeric() && std::ranges::none_of(text, is_letter)) {
    return Diagnostic{
        fmt::format("'{}' is not a number", text), {}, "write a plain number, such as 12 or 0.5"};
  }
  return std::nullopt;
}

}  // namespace

void DecimalMark::observe(std::string_view cell, const Field& field) {
  const std::optional<std::string> by_point = read_number(cell, '.');
  const std::optional<std::string> by_comma = read_number(cell, ',');
  if (!field.is_numeric() || by_point == by_comma) {
    return;
  }
  // A reading that is the only one is proof. One that only matches the pack is half of it.
  points_ += (by_comma ? 0 : 2) + (by_point == field.value ? 1 : 0);
  commas_ += (by_point ? 0 : 2) + (by_comma == field.value ? 1 : 0);
}

char DecimalMark::mark() const {
  if (commas_ >= 2 && points_ == 0) {
    return ',';
  }
  // Where semicolons are used, "1.5" may be exported text that the spreadsheet never read.
  return points_ >= 2 && commas_ == 0 && separator_ != ';' ? '.' : '\0';
}

Result<std::string> read_value(std::string_view cell, const Field& field, char decimal_mark) {
  const std::optional<std::string_view> vouched = behind_apostrophe(trimmed(cell));
  const std::string_view typed = trimmed(vouched.value_or(cell));
  const bool is_prose = field.kind == Field::Kind::name || field.kind == Field::Kind::text;
  const std::string text = is_prose ? std::string{typed} : narrowed(typed);
  const std::string old = as_seen(field.value);
  if (as_seen(typed) == old || as_seen(cell) == old) {
    return field.value;
  }
  if (field.kind == Field::Kind::text) {
    return text;
  }
  if (has_broken_letter(text)) {
    return Diagnostic{"this text is not UTF-8", {}, "save the file as \"CSV UTF-8\""};
  }
  if (field.kind == Field::Kind::name && has_control(text)) {
    return Diagnostic{"this name holds a tab or another control character", {}, "type it again"};
  }
  if (has_lost_letters(text, old) || is_garbled(text, old)) {
    return Diagnostic{
        fmt::format("'{}' has lost the letters of '{}'", text, old), {}, kKeepLetters};
  }
  if (text.empty()) {
    if (may_be_empty(field)) {
      return text;
    }
    return Diagnostic{fmt::format("the cell is empty, and the pack has '{}'", old),
                      {},
                      "give it a value; only the JSON can take one away"};
  }
  if (field.is_numeric()) {
    if (std::optional<Result<std::string>> number = read_numeric(text, field, decimal_mark)) {
      return *std::move(number);
    }
  }
  if (const auto conversion = conversion_in(text, field); conversion && !vouched) {
    return *conversion;
  }
  if (field.kind == Field::Kind::per_level) {
    return Diagnostic{fmt::format("'{}' is not a number", text)};
  }
  if (field.kind == Field::Kind::name) {
    return text;
  }
  if (field.column == "cost" && text == "x") {
    return std::string{"X"};
  }
  const std::string value = field.kind == Field::Kind::keywords ? joined_list(text) : text;
  return lower_case(value) == lower_case(old) ? field.value : value;
}

std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> items;
  while (!list.empty()) {
    const std::size_t end = std::min(list.find_first_of(",;\n"), list.size());
    if (const std::string_view item = trimmed(list.substr(0, end)); !item.empty()) {
      items.emplace_back(item);
    }
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return items;
}

}  // namespace cardtree::table
