#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "cardtree/battle.hpp"

namespace cardtree {

class Recording;

/// Where a screen gets its battle from. Local play, a replay and a server all give the view a
/// snapshot, and then the trees that follow it.
class Session {
 public:
  /// Forget what is shown and start from here: at the beginning, on joining and after an undo.
  struct Reset {
    Snapshot snapshot{};
    /// The commands that led here, if there were any and this machine knows them.
    std::shared_ptr<const Recording> past{};
    /// The last command has been taken back.
    bool undone = false;
  };
  /// Some player's command was carried out. For the battle's start there is a tree but no command.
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

  /// The oldest update not yet taken. Never blocks.
  virtual std::optional<Update> poll() = 0;
  /// Asks for a command. A `Played` or a `Refused` answers it, at once or later.
  virtual void request(const Command& command) = 0;
  /// The battle after all updates so far, without its secrets: for previews, legal moves and bots.
  /// Where the encounter has secrets, it and all updates are one viewer's Share.
  [[nodiscard]] virtual const Battle& seen() const = 0;
  /// Whether this session may give commands for the hero.
  [[nodiscard]] virtual bool controls(int hero) const = 0;

  [[nodiscard]] virtual bool can_undo() const { return false; }
  /// Takes the last command back, with a `Reset`.
  virtual void undo() {}
};

}  // namespace cardtree
