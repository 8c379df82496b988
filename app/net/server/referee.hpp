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

namespace cardtree::net {

/// Why a command or a client was turned down.
struct Refusal {
  /// One of the protocol's words.
  std::string_view code{};
  std::string reason{};
  /// For the server's log alone: it may tell of secrets, or of this machine.
  std::string detail{};
};

/// Holds the battle with its secrets, judges commands, and words all that clients learn of it.
class Referee {
 public:
  /// `file` is rewritten for each command. About `history` bytes of past trees are kept.
  Referee(Recording recording, std::filesystem::path file, std::size_t history);

  /// The `played` message for everyone, once the command is on the disk.
  std::variant<Line, Refusal> judge(int seat, const Ask& ask);

  /// Adds the battle as it stands to a `welcome`, and returns the past messages to send after it.
  std::vector<Line> brief(const Hello& hello, Json& welcome) const;

  [[nodiscard]] const Battle& battle() const { return recording_.battle(); }
  [[nodiscard]] Step step() const { return hashes_.size() - 1; }

 private:
  [[nodiscard]] std::optional<Refusal> objection(int seat, Step seen, const Command& command) const;
  /// Takes note of a command that has led to `after`.
  Line announce(const Command& command, const ActionTree& tree, const Battle& after);
  void set_position(const Battle& battle);

  Recording recording_;
  std::filesystem::path file_;
  /// The keys that say how the battle stands, and those that show its start.
  Json position_;
  Json opening_;
  /// Of the view at each step.
  std::vector<std::string> hashes_;
  int turn_ = 0;
  /// For each seat, the earliest step on which a request may rest.
  std::vector<Step> fresh_from_;
  /// The latest `played` messages.
  std::deque<Line> history_;
  std::size_t history_bytes_ = 0;
  std::size_t history_limit_;
};

}  // namespace cardtree::net
