#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "app/net/protocol/lines.hpp"
#include "app/net/protocol/requests.hpp"
#include "app/net/server/limits.hpp"

namespace cardtree::net {

/// The lines that wait to be sent to one client.
class Outbox {
 public:
  explicit Outbox(std::size_t limit) : limit_(limit) {}

  void push(Line line, Instant now);
  /// Drops all but the line in progress.
  void abandon();
  /// Records that so many bytes of `unsent` have gone.
  void sent(std::size_t bytes, Instant now);

  [[nodiscard]] bool empty() const { return lines_.empty(); }
  /// The rest of the first line. Stays valid until it has been sent.
  [[nodiscard]] std::string_view unsent() const;
  [[nodiscard]] bool overfull() const { return weight_ > limit_; }
  /// The last time that it sent a byte, or got a line while it was empty.
  [[nodiscard]] Instant last_moved() const { return last_moved_; }

 private:
  [[nodiscard]] std::size_t weight_of(const Line& line) const;

  std::size_t limit_;
  std::deque<Line> lines_;
  std::size_t offset_ = 0;
  std::size_t weight_ = 0;
  Instant last_moved_;
};

/// A token bucket of `Limits::kBurst` requests.
class RateLimiter {
 public:
  /// False if there is none left.
  bool spend(Instant now);
  void refund();

 private:
  /// When the bucket will be full again.
  Instant full_at_;
};

/// One connection, as the room sees it.
struct Client {
  enum class Stage : std::uint8_t {
    /// Has not yet greeted.
    arriving,
    admitted,
    /// Its input is ignored. The connection ends once the outbox is empty.
    leaving,
    /// The connection must end now.
    gone,
  };

  /// For the log.
  std::string address{};
  /// Called when the outbox has gained a line or the stage has changed. Must not call the room.
  std::function<void()> wake{};
  Outbox outbox;
  LineBuffer input{kMaxRequestBytes};
  RateLimiter rate_limiter{};
  Stage stage = Stage::arriving;
  std::optional<int> seat{};
  /// It is dropped at this time, unless a message from it comes first.
  Instant deadline{};

  [[nodiscard]] bool is_active() const { return stage <= Stage::admitted; }
};

}  // namespace cardtree::net
