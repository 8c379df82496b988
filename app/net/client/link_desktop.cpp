#include "app/net/client/link.hpp"

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/write.hpp>
#include <charconv>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "app/net/asio.hpp"
#include "app/net/protocol/lines.hpp"
#include "app/net/protocol/requests.hpp"

namespace cardtree::net {
namespace {

/// Carries events from the link's thread to its owner's.
class Mailbox {
 public:
  void put(Link::Event event) {
    {
      const std::scoped_lock lock{mutex_};
      bytes_ += sizeof event + event.text.size();
      events_.push_back(std::move(event));
    }
    filled_.notify_one();
  }

  std::optional<Link::Event> take(std::chrono::milliseconds patience) {
    std::unique_lock lock{mutex_};
    if (!filled_.wait_for(lock, patience, [this] { return !events_.empty(); })) {
      return std::nullopt;
    }
    Link::Event event = std::move(events_.front());
    events_.pop_front();
    bytes_ -= sizeof event + event.text.size();
    return event;
  }

  bool is_full() {
    const std::scoped_lock lock{mutex_};
    return bytes_ > kMaxServerLine;
  }

 private:
  std::mutex mutex_;
  std::condition_variable filled_;
  std::deque<Link::Event> events_;
  std::size_t bytes_ = 0;
};

}  // namespace

/// TCP, on a thread of its own.
class Link::Connection {
 public:
  Connection(const Address& address, std::string greeting, std::chrono::milliseconds delay) {
    outgoing_.push_back(std::move(greeting));
    spawn(io_, converse(address, delay));
    spawn(io_, watch_over());
    thread_ = std::thread{[this] { io_.run(); }};
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    io_.stop();
    thread_.join();
  }

  void send(std::string line) {
    asio::post(io_, [this, line = std::move(line)] { enqueue(line); });
  }

  void keep_alive(std::chrono::seconds idle) {
    asio::post(io_, [this, idle] {
      idle_ = idle;
      pings_ = true;
      watch_.cancel();
    });
  }

  Mailbox& mailbox() { return mailbox_; }

 private:
  using Clock = std::chrono::steady_clock;

  void enqueue(std::string line) {
    outgoing_.push_back(std::move(line));
    work_.cancel();
  }

  void close(std::string why) {
    mailbox_.put({.kind = Event::Kind::closed, .text = std::move(why)});
    io_.stop();
  }

  Task converse(Address address, std::chrono::milliseconds delay) {
    co_await sleep_on(work_, delay);
    Tcp::resolver resolver{io_};
    const std::string port = std::to_string(address.port);
    const auto [unknown, endpoints] = co_await resolver.async_resolve(address.host, port, kNoThrow);
    if (unknown) {
      co_return close(unknown.message());
    }
    const auto [error, endpoint] = co_await asio::async_connect(socket_, endpoints, kNoThrow);
    if (error) {
      co_return close(error.message());
    }
    ErrorCode ignored;
    std::ignore = socket_.set_option(Tcp::no_delay{true}, ignored);
    spawn(io_, write_all());
    co_await read_all();
  }

  Task read_all() {
    asio::steady_timer rest{io_};
    LineBuffer lines{kMaxServerLine};
    std::array<char, 16384> bytes{};
    const auto buffer = asio::buffer(bytes);
    while (!lines.overflowed()) {
      const auto [error, count] = co_await socket_.async_read_some(buffer, kNoThrow);
      if (error) {
        co_return close(error == asio::error::eof ? "the connection was closed" : error.message());
      }
      heard_ = Clock::now();
      lines.append({bytes.data(), count});
      while (std::optional<std::string> line = lines.take()) {
        mailbox_.put({.text = std::move(*line)});
      }
      while (mailbox_.is_full()) {
        co_await sleep_on(rest, std::chrono::milliseconds{50});
      }
    }
    close("the server sent a line that is too long");
  }

  // A write that fails is left for the reader to report, after the lines that have already come.
  Task write_all() {
    for (ErrorCode error; !error;) {
      if (outgoing_.empty()) {
        co_await sleep_on(work_, std::chrono::hours{1});
        continue;
      }
      const auto buffer = asio::buffer(outgoing_.front());
      error = std::get<0>(co_await asio::async_write(socket_, buffer, kNoThrow));
      outgoing_.pop_front();
    }
  }

  Task watch_over() {
    const std::string ping = *to_line(to_json(Ping{}));
    while (Clock::now() - heard_ < std::max(idle_, kLeastPatience)) {
      if (pings_) {
        enqueue(ping);
      }
      co_await sleep_on(watch_, std::chrono::milliseconds{idle_} / 5);
    }
    close("the server does not answer");
  }

  asio::io_context io_{1};
  Tcp::socket socket_{io_};
  /// Cancelled when there is something to write.
  asio::steady_timer work_{io_};
  asio::steady_timer watch_{io_};
  std::deque<std::string> outgoing_;
  std::chrono::seconds idle_ = kLeastPatience;
  bool pings_ = false;
  Clock::time_point heard_ = Clock::now();
  Mailbox mailbox_;
  std::thread thread_;
};

std::optional<Address> parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) {
    return std::nullopt;
  }
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  Address address{.text = std::string{text}, .host = std::string{host}};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, address.port);
  const bool good = !host.empty() && error == std::errc{} && stop == end && address.port != 0;
  return good ? std::optional{address} : std::nullopt;
}

Link::Link(const Address& address, std::string greeting, std::chrono::milliseconds delay)
    : connection_(std::make_unique<Connection>(address, std::move(greeting), delay)) {}
Link::~Link() = default;

void Link::send(std::string line) { connection_->send(std::move(line)); }

void Link::keep_alive(std::chrono::seconds idle) { connection_->keep_alive(idle); }

std::optional<Link::Event> Link::take(std::chrono::milliseconds patience) {
  return connection_->mailbox().take(patience);
}

}  // namespace cardtree::net
