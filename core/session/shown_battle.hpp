#pragma once

#include <deque>
#include <optional>

#include "cardtree/replay.hpp"
#include "cardtree/share.hpp"
#include "core/session/session.hpp"

namespace cardtree {

/// What a session on this machine gives its screen of a recording: one viewer's share, or with no
/// viewer all but the order of secret zones.
class ShownBattle {
 public:
  /// Stands where the recording does. For a share, that plays the recording again.
  ShownBattle(const Recording& recording, std::optional<Viewer> viewer);

  /// The updates that start a screen at the opening. The recording must have no commands.
  void open(const Recording& recording, std::deque<Session::Update>& updates) const;
  /// The update that starts a screen where the recording stands.
  [[nodiscard]] Session::Reset reset(const Recording& recording) const;
  /// The same, after the recording has lost its last command. The screen has seen the earlier ones,
  /// so this holds no copy of them.
  [[nodiscard]] Session::Reset undo() const;

  /// Takes note of a command that has led to `after`.
  Session::Played follow(const Command& command, ActionTree tree, const Battle& after);
  /// The command for the recording, from one that names cards as `battle` does.
  [[nodiscard]] Result<Command> resolve(const Command& command) const;

  [[nodiscard]] const Battle& battle() const { return battle_; }
  /// None unless it shows a share.
  [[nodiscard]] std::optional<Viewer> viewer() const;

 private:
  std::optional<Share> share_;
  Battle battle_;
};

}  // namespace cardtree
