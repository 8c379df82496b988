#include "core/base/csv.hpp"

#include <algorithm>

namespace cardtree {
namespace {

/// Removes one character, and gives `\n` for a line end of any kind.
char take_csv_letter(std::string_view& text) {
  const char letter = text.front();
  text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return letter == '\r' ? '\n' : letter;
}

/// Reads from after an opening quote to the closing one. False if there is none.
bool take_quoted_cell(std::string_view& text, std::string& cell) {
  while (!text.empty()) {
    const char letter = take_csv_letter(text);
    if (letter == '"' && !text.starts_with('"')) {
      return true;
    }
    text.remove_prefix(letter == '"' ? 1 : 0);
    cell += letter;
  }
  return false;
}

}  // namespace

bool looks_like_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && (first > 0 || text.find_first_of("=+-@") == 0);
}

std::string csv_text(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "\"'" : "\"";
  for (const char letter : text) {
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell + '"';
}

std::string csv_line(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) {
    line.append(&cell == cells.data() ? "" : ",").append(cell);
  }
  return line + '\n';
}

CsvRows parse_csv(std::string_view text, char separator) {
  CsvRows csv;
  bool starts_row = true;
  while (!text.empty()) {
    if (starts_row) {
      csv.rows.emplace_back(1);
    }
    std::string& cell = csv.rows.back().back();
    const char letter = take_csv_letter(text);
    starts_row = letter == '\n';
    if (letter == separator) {
      csv.rows.back().emplace_back();
    } else if (letter == '"' && cell.find_first_not_of(' ') == std::string::npos) {
      cell.clear();
      csv.unclosed = !take_quoted_cell(text, cell);
    } else if (!starts_row) {
      cell += letter;
    }
  }
  return csv;
}

}  // namespace cardtree
