#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cardtree/json.hpp"

namespace cardtree {

/// An expression as it was written, before any name in it is looked up.
struct Syntax {
  enum class Kind : std::uint8_t {
    /// `text` holds the digits.
    number,
    /// 'text'
    quoted,
    /// A bare `text`, `true`, `false` and `none` included.
    name,
    /// operands[0].text
    member,
    /// operands[0].text(operands[1], ...)
    method,
    /// text(operands...)
    call,
    /// `text` is "-" or "not".
    unary,
    /// `text` is one of + - * / % == != < <= > >= and or.
    binary,
    /// operands[0] ? operands[1] : operands[2]
    conditional,
    /// [operands...]
    list,
    /// text => operands[0]
    lambda,
  };

  Kind kind = Kind::number;
  std::string text{};
  std::vector<Syntax> operands{};
  /// The token that `text` came from.
  Location where{};
  /// The whole of it, as written.
  std::string source{};
};

/// Parses a JSON number, true, false, a string that holds an expression, or a list of those.
Result<Syntax> parse_expression(const Json& value);

}  // namespace cardtree
