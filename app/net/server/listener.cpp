#include "app/net/server/listener.hpp"

#include <fmt/core.h>

#include <boost/predef/os/windows.h>
#include <array>
#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <tuple>

#include "app/net/server/channel.hpp"

namespace cardtree::net {
namespace {

constexpr std::chrono::milliseconds kTick{50};

Instant steady_now() { return std::chrono::steady_clock::now(); }

std::string endpoint_name(const Tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return fmt::format("{}:{}", endpoint.address().is_v6() ? "[" + host + "]" : host,
                     endpoint.port());
}

Result<asio::ip::address> parse_ip(const std::string& text) {
  ErrorCode error;
  const auto address = asio::ip::make_address(text == "localhost" ? "127.0.0.1" : text, error);
  if (error) {
    return Diagnostic{.message = fmt::format("\"{}\" is not an IP address", text)};
  }
  return address;
}

/// Shared by the coroutine that reads it and the one that writes it.
struct Connection {
  explicit Connection(Tcp::socket accepted)
      : socket(std::move(accepted)), work(socket.get_executor()) {}

  void wake() {
    work.cancel();
    if (client->stage == Client::Stage::gone) {
      ErrorCode ignored;
      // One try, which cannot block, to tell it why.
      if (!client->outbox.empty() && !writing) {
        channel->write_last(client->outbox.unsent());
      }
      std::ignore = socket.close(ignored);
    }
  }

  Tcp::socket socket;
  std::unique_ptr<Channel> channel;
  /// Cancelled when there is something to write.
  asio::steady_timer work;
  std::shared_ptr<Client> client;
  bool writing = false;
  bool hung_up = false;
};

}  // namespace

class Listener::Loop {
 public:
  Result<void> listen(const Tcp::endpoint& endpoint) {
    const Result<Tcp::endpoint> bound = bind(acceptor_, endpoint);
    if (!bound) {
      return bound.errors();
    }
    endpoint_ = *bound;
    return {};
  }

  Result<std::string> listen_for_pages(std::uint16_t port, Origins origins) {
    origins_ = std::move(origins);
    const Result<Tcp::endpoint> bound = bind(page_acceptor_, {endpoint_.address(), port});
    return bound ? Result<std::string>{endpoint_name(*bound)} : bound.errors();
  }

  [[nodiscard]] bool is_loopback() const {
    return endpoint_.address().is_loopback() && origins_.are_loopback();
  }
  [[nodiscard]] const Tcp::endpoint& endpoint() const { return endpoint_; }

  void run(Room& room, std::chrono::seconds linger) {
    room_ = &room;
    signals_.async_wait([this](const ErrorCode& error, int /*signal*/) {
      if (!error) {
        stop_within(std::chrono::seconds{1});
      }
    });
    spawn(io_, accept_all(acceptor_));
    spawn(io_, accept_all(page_acceptor_));
    spawn(io_, keep_time(linger));
    io_.run();
  }

 private:
  Result<Tcp::endpoint> bind(Tcp::acceptor& acceptor, const Tcp::endpoint& endpoint) {
    // On Windows, reusing an address would share the port with a server that is still running.
    constexpr bool kReuseAddress = BOOST_OS_WINDOWS == 0;
    try {
      acceptor = Tcp::acceptor{io_, endpoint, kReuseAddress};
      return acceptor.local_endpoint();
    } catch (const boost::system::system_error& error) {
      return Diagnostic{.message = fmt::format("cannot listen on {}: {}", endpoint_name(endpoint),
                                               error.code().message())};
    }
  }

  Task accept_all(Tcp::acceptor& acceptor) {
    asio::steady_timer timer{io_};
    while (acceptor.is_open()) {
      auto [error, socket] = co_await acceptor.async_accept(kNoThrow);
      if (error) {
        // Most likely out of file descriptors, until a deadline frees some.
        co_await sleep_on(timer, kTick);
      } else {
        admit(std::make_shared<Connection>(std::move(socket)), &acceptor == &page_acceptor_);
      }
    }
  }

  void admit(const std::shared_ptr<Connection>& connection, bool is_page) {
    constexpr int kKernelBuffer = 64 << 10;
    Tcp::socket& socket = connection->socket;
    ErrorCode ignored;
    std::ignore = socket.set_option(Tcp::no_delay{true}, ignored);
    std::ignore = socket.set_option(Tcp::socket::send_buffer_size{kKernelBuffer}, ignored);
    std::ignore = socket.non_blocking(true, ignored);
    const auto on_ping = [&client = connection->client] {
      return client->rate_limiter.spend(steady_now());
    };
    connection->channel =
        is_page ? websocket_channel(socket, origins_, on_ping) : tcp_channel(socket);
    const auto wake = [weak = std::weak_ptr{connection}] {
      if (const auto alive = weak.lock()) {
        alive->wake();
      }
    };
    connection->client =
        room_->arrive(endpoint_name(socket.remote_endpoint(ignored)), wake, steady_now());
    spawn(io_, open_channel(connection));
  }

  Task open_channel(std::shared_ptr<Connection> connection) {
    if (const std::optional<std::string> refusal = co_await connection->channel->open()) {
      room_->turn_away(*connection->client, *refusal, steady_now());
      co_return;
    }
    spawn(io_, read_lines(connection));
    spawn(io_, write_lines(connection));
  }

  Task read_lines(std::shared_ptr<Connection> connection) {
    Client& client = *connection->client;
    std::array<char, 2048> bytes{};
    for (;;) {
      const auto [error, count] = co_await connection->channel->read(bytes);
      if (error == asio::error::eof && !client.outbox.empty()) {
        // A script may close its own half first, and still read the answers.
        connection->hung_up = true;
        room_->hang_up(client, steady_now());
        co_return;
      }
      if (error) {
        room_->depart(client, steady_now());
        co_return;
      }
      room_->receive(client, {bytes.data(), count}, steady_now());
    }
  }

  Task write_lines(std::shared_ptr<Connection> connection) {
    Client& client = *connection->client;
    ErrorCode error;
    while (!error && client.stage != Client::Stage::gone) {
      if (!client.outbox.empty()) {
        std::size_t bytes = 0;
        connection->writing = true;
        std::tie(error, bytes) = co_await connection->channel->write(client.outbox.unsent());
        connection->writing = false;
        client.outbox.sent(bytes, steady_now());
      } else if (client.is_active()) {
        co_await sleep_on(connection->work, std::chrono::hours{1});
      } else {
        co_await connection->channel->finish();
        break;
      }
    }
    if (error || connection->hung_up) {
      room_->depart(client, steady_now());
    }
  }

  Task keep_time(std::chrono::seconds linger) {
    constexpr std::chrono::milliseconds kBetweenBotCommands{1};
    asio::steady_timer timer{io_};
    std::optional<Instant> closes_at;
    while (!stops_at_ || (!room_->is_empty() && steady_now() < *stops_at_)) {
      room_->tick(steady_now());
      if (!closes_at && room_->is_over()) {
        closes_at = steady_now() + linger;
      }
      if (closes_at && !stops_at_ && steady_now() >= *closes_at) {
        stop_within(std::chrono::minutes{1});
      }
      const bool played = !stops_at_ && room_->play_empty_seat(steady_now());
      co_await sleep_on(timer, played ? kBetweenBotCommands : kTick);
    }
    io_.stop();
  }

  void stop_within(std::chrono::seconds time) {
    ErrorCode ignored;
    std::ignore = acceptor_.close(ignored);
    std::ignore = page_acceptor_.close(ignored);
    room_->close(steady_now());
    stops_at_ = steady_now() + time;
  }

  /// Outlives the connections, which die with `io_`.
  Origins origins_;
  asio::io_context io_{1};
  Tcp::acceptor acceptor_{io_};
  Tcp::acceptor page_acceptor_{io_};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  Tcp::endpoint endpoint_;
  Room* room_ = nullptr;
  std::optional<Instant> stops_at_;
};

bool is_ip_address(const std::string& text) { return static_cast<bool>(parse_ip(text)); }

Result<Listener> Listener::open(const std::string& address, std::uint16_t port) {
  const auto parsed = parse_ip(address);
  if (!parsed) {
    return parsed.errors();
  }
  auto loop = std::make_unique<Loop>();
  if (const Result<void> listening = loop->listen({*parsed, port}); !listening) {
    return listening.errors();
  }
  return Listener{std::move(loop)};
}

Listener::Listener(std::unique_ptr<Loop> loop) : loop_(std::move(loop)) {}
Listener::Listener(Listener&& other) noexcept = default;
Listener& Listener::operator=(Listener&& other) noexcept = default;
Listener::~Listener() = default;

Result<std::string> Listener::open_for_pages(std::uint16_t port, Origins origins) {
  return loop_->listen_for_pages(port, std::move(origins));
}

std::string Listener::endpoint() const { return endpoint_name(loop_->endpoint()); }

bool Listener::is_loopback() const { return loop_->is_loopback(); }

void Listener::serve(Room& room, std::chrono::seconds linger) { loop_->run(room, linger); }

}  // namespace cardtree::net
