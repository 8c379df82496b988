#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "core/session/table.hpp"

namespace cardtree {

/// Removes the first of a table's waiting news, if there is any.
inline std::optional<Table::News> take_oldest(std::deque<Table::News>& news) {
  if (news.empty()) {
    return std::nullopt;
  }
  std::optional<Table::News> oldest{std::move(news.front())};
  news.pop_front();
  return oldest;
}

}  // namespace cardtree
