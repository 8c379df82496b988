#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/net/protocol/lines.hpp"
#include "app/net/protocol/requests.hpp"
#include "cardtree/replay.hpp"
#include "core/replay/replay_file.hpp"

namespace cardtree::net {

/// Why a command or a client was turned down.
struct Refusal {
  /// One of the codes that docs/network.md lists.
  std::string_view code{};
  std::string reason{};
  /// For the server's log alone: it may tell of secrets, or of this machine.
  std::string detail{};
};

/// The server's battle, with its secrets. It checks and applies commands, and writes every message
/// that tells clients about the battle.
class ServedBattle {
 public:
  /// `file` is written after each command. About `history` bytes of past trees are kept.
  ServedBattle(Recording recording, std::filesystem::path file, std::size_t history);

  /// Applies the command and saves it. Returns the `played` message for all clients, or why not.
  std::variant<Line, Refusal> apply(int seat, const Ask& ask);

  /// Adds the battle as it stands to a `welcome`, and returns the past messages to send after it.
  std::vector<Line> fill_welcome(const Hello& hello, Json& welcome) const;

  [[nodiscard]] const Battle& battle() const { return recording_.battle(); }
  [[nodiscard]] Step step() const { return hashes_.size() - 1; }

 private:
  [[nodiscard]] std::optional<Refusal> check_command(int seat, Step seen,
                                                     const Command& command) const;
  /// Takes note of a command that has led to `after`.
  Line announce(const Command& command, const ActionTree& tree, const Battle& after);
  void set_position(const Battle& battle);

  Recording recording_;
  ReplayFile file_;
  /// The keys that say how the battle stands, and those that show its start.
  Json position_;
  Json opening_;
  /// The hash of the seen state at each step.
  std::vector<std::string> hashes_;
  int turn_ = 0;
  /// For each seat, the earliest step that a request may name. An older one is refused as `stale`.
  std::vector<Step> fresh_from_;
  /// The latest `played` messages.
  std::deque<Line> history_;
  std::size_t history_bytes_ = 0;
  std::size_t history_limit_;
};

}  // namespace cardtree::net
