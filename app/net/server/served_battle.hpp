#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/net/server/feed.hpp"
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

/// The `played` messages of one command.
struct Announcement {
  /// The spectators', and then each seat's if the battle has secrets.
  std::vector<Line> lines{};

  /// With no seat, for a spectator.
  [[nodiscard]] const Line& for_seat(std::optional<int> seat) const {
    return lines.at(seat && lines.size() > 1 ? static_cast<std::size_t>(*seat) + 1 : 0);
  }
};

/// The server's battle, with its secrets. It checks and applies commands, and has a Feed for each
/// viewer.
class ServedBattle {
 public:
  /// `file` is written after each command. About `history` bytes of past trees are kept for each
  /// viewer.
  ServedBattle(Recording recording, std::filesystem::path file, std::size_t history);

  /// Applies a client's command and saves it, or says why not.
  std::variant<Announcement, Refusal> apply(int seat, const Ask& ask);
  /// The same for a command that the server gives itself, which names cards as `battle` does.
  std::variant<Announcement, Refusal> apply(const Command& command);

  /// With no seat, the spectators'.
  [[nodiscard]] const Feed& feed(std::optional<int> seat) const;
  [[nodiscard]] const Battle& battle() const { return recording_.battle(); }
  [[nodiscard]] Step step() const { return feeds_.front().step(); }

 private:
  [[nodiscard]] std::optional<Refusal> check_seat_and_step(int seat, Step seen,
                                                           const Command& command) const;
  /// Takes note of a command that has led to `after`.
  Announcement announce(const Command& command, const ActionTree& tree, const Battle& after);

  Recording recording_;
  ReplayFile file_;
  /// In the order of `Announcement::lines`.
  std::vector<Feed> feeds_;
  int turn_ = 0;
  /// For each seat, the earliest step that a request may name. An older one is refused as `stale`.
  std::vector<Step> fresh_from_;
};

}  // namespace cardtree::net
