#pragma once

#include <cassert>
#include <chrono>
#include <future>
#include <optional>
#include <utility>

namespace cardtree::platform {

/// Runs one function at a time off the calling thread. Its destructor waits for that function.
template <typename Value>
class BackgroundTask {
 public:
  template <typename Function>
  void start(Function function) {
    assert(!running());
    result_ = std::async(std::launch::async, std::move(function));
  }

  /// True from `start` until `take` has given the result.
  [[nodiscard]] bool running() const { return result_.valid(); }

  /// The result, once it is ready. Never blocks.
  std::optional<Value> take() {
    if (!running() || result_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) {
      return std::nullopt;
    }
    return result_.get();
  }

 private:
  std::future<Value> result_;
};

}  // namespace cardtree::platform
