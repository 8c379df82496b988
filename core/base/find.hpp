#pragma once

#include <algorithm>
#include <ranges>

namespace cardtree {

/// The first item that passes the test, or null. An array's iterator is a pointer in some standard
/// libraries and not in others; this is one in all.
template <typename Range, typename Test>
const std::ranges::range_value_t<Range>* find_first(const Range& items, Test test) {
  const auto found = std::ranges::find_if(items, test);
  return found == std::ranges::end(items) ? nullptr : &*found;
}

}  // namespace cardtree
