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

/// The same, after the recording has lost its last command. The screen has seen the earlier ones,
/// so this holds no copy of them, and costs the same late in a battle as early.
inline Session::Reset undo_to(const Recording& recording) {
  return {.snapshot = recording.battle().snapshot(), .undone = true};
}

}  // namespace cardtree
