#pragma once

#include <optional>
#include <vector>

#include "core/session/session.hpp"

namespace cardtree::gui {

/// Commands given faster than they can be shown. Each names its copy of a card, is checked again
/// when its time comes, and never outlives the turn in which it was given.
class CommandQueue {
 public:
  /// Ignores a second play of one copy, and whatever a hero adds after ending the turn. An answer
  /// to a choice goes first.
  void add(const Command& command, int turn);
  /// Sends the next command, unless one is unanswered or a choice is in the way. If the battle no
  /// longer allows it, it is dropped and returned instead.
  std::optional<Session::Refused> send_next(Session& session);
  /// The session has carried out or refused the command that was sent.
  void answered();
  void clear() { *this = {}; }

  /// An answer to a choice is waiting, or has been sent.
  [[nodiscard]] bool holds_answer() const;
  /// Oldest first, the one that was sent included.
  [[nodiscard]] const std::vector<Command>& commands() const { return commands_; }

 private:
  std::vector<Command> commands_;
  int turn_ = 0;
  bool sent_ = false;
};

}  // namespace cardtree::gui
