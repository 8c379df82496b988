#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/table/table.hpp"

// Reading a cell as the value of a field.
namespace cardtree::table {

/// What a file's numbers show of its decimal mark, which settles whether "1,250" is over 1000.
class DecimalMark {
 public:
  explicit DecimalMark(char separator) : separator_(separator) {}

  void observe(std::string_view cell, const Field& field);
  /// '.', ',' or, if the file does not show it, 0.
  [[nodiscard]] char mark() const;

 private:
  int points_ = 0;
  int commas_ = 0;
  char separator_;
};

/// The cell in the form of `Field::value`, and exactly that value if it means the same. An error
/// has no place.
Result<std::string> read_value(std::string_view cell, const Field& field, char decimal_mark);

/// The items of "a, b".
std::vector<std::string> split_list(std::string_view list);

}  // namespace cardtree::table
