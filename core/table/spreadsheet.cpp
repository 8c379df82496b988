#include "core/table/spreadsheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/base/csv.hpp"
#include "core/base/encoding.hpp"
#include "core/base/utf8.hpp"
#include "core/table/cells.hpp"
#include "core/table/table.hpp"

namespace cardtree::table {
namespace {

constexpr const char* kSaveAsCsv = "save it as \"CSV UTF-8\"";

/// The separators to try. Removes Excel's `sep=;` line, which it does not count as a row.
std::string take_separators(std::string_view& text) {
  const std::size_t start = text.starts_with('"') ? 1 : 0;
  if (text.size() <= start + 4 || lower_case(text.substr(start, 4)) != "sep=") {
    return ",;\t|";
  }
  const std::string separator{text.substr(start + 4, 1)};
  text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
  return separator + ",;\t|";
}

bool find_header(Spreadsheet& sheet) {
  for (; sheet.header < sheet.rows.size(); ++sheet.header) {
    sheet.keys.clear();
    std::ranges::transform(sheet.rows[sheet.header], std::back_inserter(sheet.keys), header_key);
    const std::optional<std::size_t> ids = sheet.column_of(kIdColumn);
    if (ids && std::ssize(sheet.keys) - std::ranges::count(sheet.keys, "") > 1) {
      sheet.id_column = *ids;
      return true;
    }
  }
  return false;
}

}  // namespace

std::string to_string(Cell cell) {
  constexpr std::size_t kLetters = 26;
  std::string name = std::to_string(cell.row + 1);
  for (std::size_t rest = cell.column + 1; rest > 0; rest = (rest - 1) / kLetters) {
    name.insert(name.begin(), static_cast<char>('A' + ((rest - 1) % kLetters)));
  }
  return name;
}

std::string_view Spreadsheet::at(Cell cell) const {
  const std::vector<std::string>& row = rows.at(cell.row);
  return cell.column < row.size() ? std::string_view{row[cell.column]} : std::string_view{};
}

std::optional<std::size_t> Spreadsheet::column_of(std::string_view key) const {
  const auto found = std::ranges::find(keys, key);
  return found == keys.end() ? std::nullopt
                             : std::optional{static_cast<std::size_t>(found - keys.begin())};
}

Diagnostic Spreadsheet::fault(Cell cell, std::string_view message, std::string hint,
                              Severity severity) const {
  const std::string_view id = trimmed(at({cell.row, id_column}));
  const std::string_view column = trimmed(at({header, cell.column}));
  const bool has_names =
      cell.row > header && cell.column != id_column && !id.empty() && !column.empty();
  const std::string names = has_names ? fmt::format(" ({}, {})", id, column) : "";
  return {without_controls(fmt::format("{}, cell {}{}: {}", name, to_string(cell), names, message)),
          {},
          std::move(hint),
          severity};
}

Result<Spreadsheet> read_spreadsheet(std::string_view bytes, std::string name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return Diagnostic{name + " is a workbook, not a CSV file", {}, kSaveAsCsv};
  }
  const DecodedText decoded = to_utf8(bytes);
  if (!decoded.complete) {
    return Diagnostic{name + " is not whole UTF-16 text", {}, kSaveAsCsv};
  }
  std::string_view text = decoded.text;
  const std::string separators = take_separators(text);
  std::optional<Spreadsheet> best;
  bool unclosed = false;
  for (const char separator : separators) {
    CsvRows csv = parse_csv(text, separator);
    Spreadsheet sheet{.name = name, .rows = std::move(csv.rows), .separator = separator};
    if (find_header(sheet) && (!best || sheet.header < best->header)) {
      best = std::move(sheet);
      unclosed = csv.unclosed;
    }
  }
  if (!best) {
    return Diagnostic{std::move(name) + " has no header: no row has a cell 'id' and another column",
                      {},
                      "start from a file that --out wrote, and keep its column 'id'"};
  }
  if (unclosed) {
    return best->fault({best->rows.size() - 1, best->rows.back().size() - 1},
                       "its quote is never closed", "was the file cut short?");
  }
  return *std::move(best);
}

}  // namespace cardtree::table
