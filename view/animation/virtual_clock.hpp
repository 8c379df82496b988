#pragma once

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/async_result.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <map>
#include <utility>
#include <vector>

#include "cardtree/timeline.hpp"

namespace cardtree::view {

/// Runs coroutines on an integer clock that never waits for real time. The earliest sleeper wakes
/// first, and ties wake in the order in which they slept.
///
/// A coroutine can also `park` until another has found something out. That costs it no time: it
/// goes on from the moment at which it parked. So it can ask when something will happen, and then
/// sleep until shortly before that.
class VirtualClock {
 public:
  using Resume = boost::asio::any_completion_handler<void()>;
  /// Parked coroutines, each with the time at which it parked.
  using Parked = std::vector<std::pair<Millis, Resume>>;

  /// The time of the coroutine that is running.
  [[nodiscard]] Millis now() const { return now_; }
  [[nodiscard]] auto executor() { return context_.get_executor(); }

  /// Suspends even if the time has come, so whatever is already due runs first.
  boost::asio::awaitable<void> sleep_until(Millis time) {
    return boost::asio::async_initiate<const boost::asio::use_awaitable_t<>&, void()>(
        [this](auto resume, Millis at) { sleepers_.emplace(at, std::move(resume)); },
        boost::asio::use_awaitable, time);
  }

  /// Suspends until `unpark` is called with the same list.
  boost::asio::awaitable<void> park(Parked& parked) {
    return boost::asio::async_initiate<const boost::asio::use_awaitable_t<>&, void()>(
        [this](auto resume, Parked* list) { list->emplace_back(now_, std::move(resume)); },
        boost::asio::use_awaitable, &parked);
  }

  void unpark(Parked& parked) {
    for (auto& [time, resume] : parked) {
      sleepers_.emplace(time, std::move(resume));
    }
    parked.clear();
  }

  /// Runs until no coroutine is asleep.
  void run() {
    drain();
    while (!sleepers_.empty()) {
      auto sleeper = sleepers_.extract(sleepers_.begin());
      now_ = sleeper.key();
      boost::asio::post(context_, [resume = std::move(sleeper.mapped())]() mutable { resume(); });
      drain();
    }
  }

 private:
  void drain() {
    context_.restart();
    context_.poll();
  }

  // Sleepers must be destroyed before `context_`, which frees their coroutine frames.
  boost::asio::io_context context_{1};
  std::multimap<Millis, Resume> sleepers_;
  Millis now_ = 0;
};

}  // namespace cardtree::view
