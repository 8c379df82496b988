#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/csv.hpp"
#include "core/table/amount.hpp"
#include "core/table/cells.hpp"
#include "core/table/fingerprint.hpp"
#include "core/table/table.hpp"

namespace cardtree::table {
namespace {

/// Columns of numbers stand together by their first word.
std::string family_of(const std::string& column) {
  return column.substr(0, column.find_first_of(".#"));
}

/// Those that say what a row is, and then the numbers, the most used first.
std::vector<std::string> columns_of(const std::vector<Row>& rows, Section section) {
  std::map<std::string, std::string> wanted;
  std::map<std::string, int> uses;
  std::map<std::string, int> most_in_family;
  for (const Row& row : rows) {
    for (const Field& field : row.fields) {
      if (field.asks_for_column) {
        wanted.emplace(field.key, field.column);
        int& most = most_in_family[family_of(field.column)];
        most = std::max(most, ++uses[field.column]);
      }
    }
  }
  if (rows.empty()) {
    return section == Section::cards ? std::vector<std::string>{"name", "type", "cost", "text"}
                                     : std::vector<std::string>{"name", "text"};
  }
  std::vector<std::string> columns;
  for (std::size_t place = 0; place < rows.front().described; ++place) {
    const std::string& column = rows.front().fields[place].column;
    if (wanted.erase(header_key(column)) > 0) {
      columns.push_back(column);
    }
  }
  const auto described = std::ssize(columns);
  for (const auto& [key, column] : wanted) {
    columns.push_back(column);
  }
  std::ranges::sort(columns.begin() + described, columns.end(), {}, [&](std::string column) {
    const std::string family = family_of(column);
    // So that "attack.per_level" comes before "attack#2".
    std::ranges::replace(column, '#', '/');
    return std::tuple{-most_in_family[family], family, column};
  });
  return columns;
}

std::string cell_of(const Field* field) {
  if (field == nullptr || field->value.empty()) {
    return "";
  }
  return field->is_numeric() && is_plain_number(field->value) ? field->value
                                                              : text_cell(field->value);
}

}  // namespace

std::string to_csv(const std::vector<Row>& rows, Section section) {
  std::vector<std::string> keys;
  std::vector<std::string> cells{std::string{kIdColumn}};
  for (const std::string& column : columns_of(rows, section)) {
    keys.push_back(header_key(column));
    const bool is_plain =
        column.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._#") == std::string::npos;
    cells.push_back(is_plain ? column : csv_text(column));
  }
  cells.emplace_back(kFingerprintColumn);
  std::string csv = csv_line(cells);
  for (const Row& row : rows) {
    cells = {text_cell(row.id)};
    for (const std::string& key : keys) {
      cells.push_back(cell_of(row.find(key)));
    }
    cells.push_back(Fingerprint::write(row));
    csv += csv_line(cells);
  }
  return csv;
}

}  // namespace cardtree::table
