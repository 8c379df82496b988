#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "app/net/server/origins.hpp"
#include "app/net/server/room.hpp"

namespace cardtree::net {

/// Whether `Listener::open` takes it. "localhost" passes too.
bool is_ip_address(const std::string& text);

/// The listening sockets, and the coroutines that carry bytes between them and a room.
class Listener {
 public:
  /// Port 0 picks a free one.
  static Result<Listener> open(const std::string& address, std::uint16_t port);

  Listener(Listener&& other) noexcept;
  Listener& operator=(Listener&& other) noexcept;
  ~Listener();

  /// Listens for browsers too, on another port of the same address. Gives that endpoint.
  Result<std::string> open_for_pages(std::uint16_t port, Origins origins);

  /// "127.0.0.1:4000" or "[::1]:4000"
  [[nodiscard]] std::string endpoint() const;
  /// Whether only this machine is meant to reach it. A page from elsewhere comes through a proxy.
  [[nodiscard]] bool is_loopback() const;
  /// Serves on this thread until `linger` after the battle's end, or until SIGINT or SIGTERM.
  void serve(Room& room, std::chrono::seconds linger);

 private:
  class Loop;
  explicit Listener(std::unique_ptr<Loop> loop);

  std::unique_ptr<Loop> loop_;
};

}  // namespace cardtree::net
