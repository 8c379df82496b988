#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "core/session/session.hpp"

namespace cardtree {

/// Removes the first of a session's waiting updates, if there is any.
inline std::optional<Session::Update> take_oldest(std::deque<Session::Update>& updates) {
  if (updates.empty()) {
    return std::nullopt;
  }
  std::optional<Session::Update> oldest{std::move(updates.front())};
  updates.pop_front();
  return oldest;
}

}  // namespace cardtree
