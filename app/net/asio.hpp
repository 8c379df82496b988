#pragma once

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <exception>

// Asio is slow to compile. Include this only in the source files that use sockets.
namespace cardtree::net {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Task = asio::awaitable<void>;

/// Makes an operation give its error as a value.
inline constexpr auto kNoThrow = asio::as_tuple(asio::use_awaitable);

/// Starts a task. What it throws comes out of `io.run()`.
inline void spawn(asio::io_context& io, Task task) {
  asio::co_spawn(io, std::move(task), [](const std::exception_ptr& thrown) {
    if (thrown) {
      std::rethrow_exception(thrown);
    }
  });
}

/// Waits that long, or until the timer is cancelled.
inline Task sleep_on(asio::steady_timer& timer, std::chrono::milliseconds time) {
  timer.expires_after(time);
  co_await timer.async_wait(kNoThrow);
}

}  // namespace cardtree::net
