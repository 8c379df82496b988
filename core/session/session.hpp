#pragma once

#include <optional>
#include <string>
#include <variant>

#include "cardtree/battle.hpp"

namespace cardtree {

/// The one seam between a battle and a screen. Local play, a replay and a server all feed the view
/// a snapshot and then the trees that follow it.
class Session {
 public:
  /// Forget what is shown and start from here: at the beginning, on joining and after an undo.
  struct Reset {
    Snapshot snapshot{};
  };
  /// A command, anyone's, was carried out. The battle's start has none.
  struct Played {
    std::optional<Command> command{};
    ActionTree tree{};
    /// Whether it answers this session's own `request`.
    bool requested = false;
  };
  /// This session's own `request` was refused, and changed nothing.
  struct Refused {
    Command command{};
    std::string reason{};
  };
  /// Something to tell the player, such as a save that failed or a lost connection.
  struct Notice {
    std::string text{};
  };
  using Update = std::variant<Reset, Played, Refused, Notice>;

  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  /// The oldest updates not yet taken. Never blocks.
  virtual std::optional<Update> poll() = 0;
  /// Asks for a command. A `Played` or a `Refused` answers it, at once or later.
  virtual void request(const Command& command) = 0;
  /// The battle after all updates so far, without its secrets: for previews, legal moves and bots.
  [[nodiscard]] virtual const Battle& seen() const = 0;
  /// Whether this session may speak for the hero.
  [[nodiscard]] virtual bool controls(int hero) const = 0;

  [[nodiscard]] virtual bool can_undo() const { return false; }
  /// Takes the last command back, with a `Reset`.
  virtual void undo() {}
};

}  // namespace cardtree
