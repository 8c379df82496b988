#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "app/net/asio.hpp"
#include "app/net/server/origins.hpp"

namespace cardtree::net {

/// Carries the protocol's lines over a socket, which must outlive it. One read and one write may
/// be in progress at a time.
class Channel {
 public:
  /// An error, or how many bytes went.
  using Transfer = asio::awaitable<std::tuple<ErrorCode, std::size_t>>;

  Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  virtual ~Channel() = default;

  /// Comes before all else. Gives the reason if the client is turned away.
  virtual asio::awaitable<std::optional<std::string>> open() = 0;
  virtual Transfer read(std::span<char> bytes) = 0;
  /// Sends some of `line`, which is the rest of one line.
  virtual Transfer write(std::string_view line) = 0;
  /// Sends what it can without waiting, before the socket is closed.
  virtual void write_last(std::string_view line) = 0;
  /// Tells the client that nothing more will be sent.
  virtual Task finish() = 0;
};

std::unique_ptr<Channel> tcp_channel(Tcp::socket& socket);

/// Each line is one text message. `on_ping` is asked at each control frame, and false closes the
/// socket.
std::unique_ptr<Channel> websocket_channel(Tcp::socket& socket, const Origins& origins,
                                           std::function<bool()> on_ping);

}  // namespace cardtree::net
