#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cardtree/result.hpp"

namespace cardtree::net {

/// The longest line that a client takes from a server.
inline constexpr std::size_t kMaxServerLine = std::size_t{128} << 20U;

/// The server gets at least this long to answer, however short its own idle limit is.
inline constexpr std::chrono::seconds kLeastPatience{20};

struct Address {
  /// As it was typed. A browser needs nothing else.
  std::string text{};
  std::string host{};
  std::uint16_t port = 0;
};

/// Takes "host:4000" and "[::1]:4000". In a browser it takes "ws://…" and "wss://…" instead.
std::optional<Address> parse_address(std::string_view text);

/// One connection to a server. It keeps the connection alive while its owner draws or thinks.
/// Its last event is `closed`.
class Link {
 public:
  struct Event {
    enum class Kind : std::uint8_t { line, closed };

    Kind kind = Kind::line;
    /// The line, or why it closed.
    std::string text{};
  };

  /// Connects after `delay`, and sends `greeting`.
  Link(const Address& address, std::string greeting, std::chrono::milliseconds delay);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  void send(std::string line);
  /// Pings often enough for a server with this idle limit. Closes the link if the server stays
  /// silent for that long, or for 20 s if that is longer.
  void keep_alive(std::chrono::seconds idle);
  /// The oldest event, waiting at most that long for one. A browser never waits.
  std::optional<Event> take(std::chrono::milliseconds patience);

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace cardtree::net
