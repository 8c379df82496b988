#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cardtree/json.hpp"

namespace cardtree::net {

/// A message with its line feed. All who are sent it share one copy.
using Line = std::shared_ptr<const std::string>;

Line to_line(const Json& message);

/// Cuts a stream into lines, wherever its pieces happened to break.
class LineBuffer {
 public:
  explicit LineBuffer(std::size_t max_line) : max_line_(max_line) {}

  void append(std::string_view bytes) { bytes_ += bytes; }
  /// The next whole line, without its line feed. After a line that is too long, it always returns
  /// none.
  std::optional<std::string> take();
  /// Whether `take` has met a line over the limit, be it whole or not.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

 private:
  std::size_t max_line_;
  std::string bytes_;
  /// Where the next line starts, and how far it is known to hold no line feed.
  std::size_t start_ = 0;
  std::size_t searched_ = 0;
  bool overflowed_ = false;
};

/// Makes another party's text fit for a terminal or a log: short, and with no control characters.
std::string safe_to_print(std::string_view text);

}  // namespace cardtree::net
