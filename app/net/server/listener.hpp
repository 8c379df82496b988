#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "app/net/server/room.hpp"

namespace cardtree::net {

/// Whether `Listener::open` takes it. "localhost" passes too.
bool is_ip_address(const std::string& text);

/// A listening socket, and the coroutines that carry bytes between it and a room.
class Listener {
 public:
  /// Port 0 picks a free one.
  static Result<Listener> open(const std::string& address, std::uint16_t port);

  Listener(Listener&& other) noexcept;
  Listener& operator=(Listener&& other) noexcept;
  ~Listener();

  /// "127.0.0.1:4000" or "[::1]:4000"
  [[nodiscard]] std::string endpoint() const;
  /// Whether only this machine can reach it.
  [[nodiscard]] bool is_loopback() const;
  /// Serves on this thread until `linger` after the battle's end, or until SIGINT or SIGTERM.
  void serve(Room& room, std::chrono::seconds linger);

 private:
  class Loop;
  explicit Listener(std::unique_ptr<Loop> loop);

  std::unique_ptr<Loop> loop_;
};

}  // namespace cardtree::net
