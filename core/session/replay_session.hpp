#pragma once

#include <cstddef>
#include <deque>

#include "cardtree/replay.hpp"
#include "core/session/shown_battle.hpp"

namespace cardtree {

/// Shows a recording from its opening, one command for each `advance`. Refuses every request.
class ReplaySession final : public Session {
 public:
  /// With no viewer it shows everyone's secrets.
  explicit ReplaySession(Recording recording, std::optional<Viewer> viewer = {});

  std::optional<Update> poll() override;
  void request(const Command& command) override;
  [[nodiscard]] const Battle& seen() const override { return shown_.battle(); }
  [[nodiscard]] bool controls(int /*hero*/) const override { return false; }
  [[nodiscard]] bool can_undo() const override { return position() > 0; }
  /// Steps one command back.
  void undo() override;

  /// Plays the next command; false once there is none. A fault at the end comes as a `Notice`.
  bool advance();
  /// The number of commands played so far.
  [[nodiscard]] std::size_t position() const { return played_.commands(); }
  [[nodiscard]] const Recording& recording() const { return recording_; }

 private:
  Recording recording_;
  /// The same, as far as it has been shown.
  Recording played_;
  ShownBattle shown_;
  bool told_fault_ = false;
  std::deque<Update> updates_;
};

}  // namespace cardtree
