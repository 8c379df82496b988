#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace cardtree::net {

using Instant = std::chrono::steady_clock::time_point;

/// What one client may cost the server. The size and depth of a request are the protocol's.
struct Limits {
  /// Connections besides the spectators': the players', and those still arriving or leaving.
  static constexpr std::size_t kSpareConnections = 112;
  /// The rate limit on requests that change nothing: a burst of this many, then this many a second.
  static constexpr int kBurst = 500;
  static constexpr int kRequestsPerSecond = 100;
  /// How long a dismissed client has to read the reason.
  static constexpr std::chrono::seconds kFarewell{5};

  std::size_t spectators = 400;
  /// How long a client may send no whole line, or read nothing that waits for it.
  std::chrono::seconds idle{60};
  /// How long a dropped player's seat is kept from others and from the bot.
  std::chrono::seconds grace{60};
  /// How long the battle waits for a player's next command; 0 is for ever.
  std::chrono::seconds think{0};
  /// Bytes that wait to be sent to one client.
  std::size_t queue = std::size_t{16} << 20U;

  [[nodiscard]] std::size_t connections() const { return spectators + kSpareConnections; }
  [[nodiscard]] std::chrono::seconds greeting() const {
    return std::min(idle, std::chrono::seconds{10});
  }
  /// Bytes of past trees kept for those who ask. They must fit a queue with room to spare.
  [[nodiscard]] std::size_t history() const { return queue / 2; }
};

}  // namespace cardtree::net
