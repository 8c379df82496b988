#include "app/net/protocol/lines.hpp"

#include <algorithm>

#include "core/base/utf8.hpp"
#include "core/output/terminal.hpp"

namespace cardtree::net {

Line to_line(const Json& message) {
  return std::make_shared<const std::string>(to_string(message) + '\n');
}

std::optional<std::string> LineBuffer::take() {
  const std::size_t end = std::min(bytes_.find('\n', searched_), bytes_.size());
  overflowed_ = overflowed_ || end - start_ > max_line_;
  if (overflowed_) {
    bytes_.clear();
    start_ = searched_ = 0;
    return std::nullopt;
  }
  if (end == bytes_.size()) {
    bytes_.erase(0, start_);
    start_ = 0;
    searched_ = bytes_.size();
    return std::nullopt;
  }
  std::string line = bytes_.substr(start_, end - start_);
  start_ = searched_ = end + 1;
  return line;
}

std::string safe_to_print(std::string_view text) {
  constexpr std::size_t kLongest = 400;
  const std::size_t kept = character_start(text, std::min(text.size(), kLongest));
  return on_one_line(text.substr(0, kept)) + (kept < text.size() ? "..." : "");
}

}  // namespace cardtree::net
