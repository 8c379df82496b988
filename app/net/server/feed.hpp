#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/net/protocol/lines.hpp"
#include "app/net/protocol/requests.hpp"
#include "cardtree/share.hpp"

namespace cardtree::net {

/// Writes the messages that tell one viewer about a battle, and keeps the latest. A battle with no
/// secrets needs only one, for all of its clients.
class Feed {
 public:
  /// About `history` bytes of past messages are kept.
  Feed(const Opening& opening, Viewer viewer, std::size_t history);

  /// Takes note of a command that has led to `after`, and returns its `played` message.
  Line announce(const Command& command, const ActionTree& tree, const Battle& after);
  /// Adds the battle as it stands to a `welcome`, and returns the past messages to send after it.
  std::vector<Line> fill_welcome(const Hello& hello, Json& welcome) const;

  /// None if the battle has no secrets.
  [[nodiscard]] const std::optional<Share>& share() const { return share_; }
  [[nodiscard]] Step step() const { return hashes_.size() - 1; }

 private:
  void set_position(const Battle& battle);

  std::optional<Share> share_;
  /// The keys that say how the battle stands, and those that show its start.
  Json position_;
  Json opening_;
  /// The hash of the seen state at each step.
  std::vector<std::string> hashes_;
  /// The latest `played` messages.
  std::deque<Line> history_;
  std::size_t history_bytes_ = 0;
  std::size_t history_limit_;
};

}  // namespace cardtree::net
