#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree::table {

/// A place in a spreadsheet, from 0.
struct Cell {
  std::size_t row = 0;
  std::size_t column = 0;
};

/// "C7"
std::string to_string(Cell cell);

/// A CSV file whose header has been found.
struct Spreadsheet {
  /// For messages.
  std::string name{};
  std::vector<std::vector<std::string>> rows{};
  std::size_t header = 0;
  /// The `header_key` of each column.
  std::vector<std::string> keys{};
  std::size_t id_column = 0;
  char separator = ',';

  /// Empty beyond the end of a row.
  [[nodiscard]] std::string_view at(Cell cell) const;
  [[nodiscard]] std::optional<std::size_t> column_of(std::string_view key) const;
  /// A message that starts with the file, the cell, and the cell's id and header.
  [[nodiscard]] Diagnostic fault(Cell cell, std::string_view message, std::string hint = {},
                                 Severity severity = Severity::error) const;
};

/// The header is the first row with a cell `id`, and the separator is the one that gives it.
Result<Spreadsheet> read_spreadsheet(std::string_view bytes, std::string name);

}  // namespace cardtree::table
