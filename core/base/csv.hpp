#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cardtree {

/// Whether a spreadsheet might run the text as a formula, were the apostrophes before it gone.
bool looks_like_formula(std::string_view text);

/// A cell of text: quoted, and behind an apostrophe if it looks like a formula.
std::string csv_text(std::string_view text);
/// Cells that are numbers or come from `csv_text`, with commas and a line end.
std::string csv_line(std::span<const std::string> cells);

struct CsvRows {
  /// An empty line is a row too, so that places are those that a spreadsheet shows.
  std::vector<std::vector<std::string>> rows{};
  /// The text ended inside the quotes of the last cell.
  bool unclosed = false;
};

/// Takes any line ends, and gives `\n` for those inside a cell.
CsvRows parse_csv(std::string_view text, char separator);

}  // namespace cardtree
