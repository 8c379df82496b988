#pragma once

#include <string>

#include "cardtree/json.hpp"

namespace cardtree::table {

/// A number or an expression, as two cells. "6 + 3 * level" is 6 and 3.
struct Amount {
  /// A number, or the whole of an expression that has another shape.
  std::string base{};
  /// A number other than 0, or empty.
  std::string per_level{};
};

Amount split_amount(const Json& value);
/// The reverse. It is spaced as `model` is. With a `per_level`, the base must be a number.
Json join_amount(const Amount& amount, const Json& model);

/// Whether the text is a number as `read_number` writes one.
bool is_plain_number(const std::string& text);
/// Whether the value is a number, or an expression with a number or `level` in it.
bool holds_number(const Json& value);

}  // namespace cardtree::table
