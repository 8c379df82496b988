#pragma once

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/async_result.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <cassert>
#include <cstdint>
#include <limits>
#include <map>
#include <utility>

#include "cardtree/timeline.hpp"

namespace cardtree::view {

/// Runs coroutines on an integer clock that moves only when it is told to. Sleepers wake in order
/// of time, and ties in the order in which they slept. So one large step does exactly what many
/// small ones do.
class VirtualClock {
 public:
  /// A sleeper's key in the queue: when it wakes, and a serial number that breaks ties.
  using Ticket = std::pair<Millis, std::uint64_t>;

  [[nodiscard]] Millis now() const { return now_; }
  [[nodiscard]] auto executor() { return context_.get_executor(); }

  /// Suspends even if the time has come, so whatever is already due runs first.
  boost::asio::awaitable<void> sleep_until(Millis time) { return sleep({time, tickets_++}); }
  /// A ticket with which to `sleep` until `wake` is called.
  Ticket reserve() { return {kNever, tickets_++}; }

  boost::asio::awaitable<void> sleep(Ticket ticket) {
    return boost::asio::async_initiate<const boost::asio::use_awaitable_t<>&, void()>(
        [this](auto handler, Ticket index) { sleepers_.emplace(index, std::move(handler)); },
        boost::asio::use_awaitable, ticket);
  }

  void wake(Ticket ticket) {
    auto sleeper = sleepers_.extract(ticket);
    assert(!sleeper.empty());
    sleeper.key() = {now_, tickets_++};
    sleepers_.insert(std::move(sleeper));
  }

  /// Runs all that is due up to and including this time.
  void advance_to(Millis time) {
    drain();
    while (!sleepers_.empty() && sleepers_.begin()->first.first <= time) {
      auto sleeper = sleepers_.extract(sleepers_.begin());
      assert(sleeper.key().first >= now_);
      now_ = sleeper.key().first;
      boost::asio::post(context_, [resume = std::move(sleeper.mapped())]() mutable { resume(); });
      drain();
    }
  }

 private:
  static constexpr Millis kNever = std::numeric_limits<Millis>::max();

  void drain() {
    context_.restart();
    context_.poll();
  }

  // `sleepers_` must be destroyed before `context_`: destroying a sleeper passes its coroutine
  // frames to the context, which frees them.
  boost::asio::io_context context_{1};
  std::map<Ticket, boost::asio::any_completion_handler<void()>> sleepers_;
  Millis now_ = 0;
  std::uint64_t tickets_ = 0;
};

}  // namespace cardtree::view
