#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "cardtree/replay.hpp"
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

/// Starts the screen from the end of a recording.
inline Session::Reset reset_to(const Recording& recording) {
  return {recording.battle().snapshot(), std::make_shared<const Recording>(recording)};
}

/// The same, after the recording has lost its last command.
inline Session::Reset undo_to(const Recording& recording) {
  Session::Reset reset = reset_to(recording);
  reset.undone = true;
  return reset;
}

}  // namespace cardtree
