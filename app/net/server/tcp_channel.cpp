#include "app/net/server/channel.hpp"

namespace cardtree::net {
namespace {

class TcpChannel final : public Channel {
 public:
  explicit TcpChannel(Tcp::socket& socket) : socket_(socket) {}

  asio::awaitable<std::optional<std::string>> open() override { co_return std::nullopt; }

  Transfer read(std::span<char> bytes) override {
    return socket_.async_read_some(asio::buffer(bytes.data(), bytes.size()), kNoThrow);
  }

  Transfer write(std::string_view line) override {
    return socket_.async_write_some(asio::buffer(line), kNoThrow);
  }

  void write_last(std::string_view line) override {
    ErrorCode ignored;
    socket_.write_some(asio::buffer(line), ignored);
  }

  // Closes only the sending half. Closing a socket with unread input could make the client lose
  // the last lines sent to it.
  Task finish() override {
    ErrorCode ignored;
    std::ignore = socket_.shutdown(Tcp::socket::shutdown_send, ignored);
    co_return;
  }

 private:
  Tcp::socket& socket_;
};

}  // namespace

std::unique_ptr<Channel> tcp_channel(Tcp::socket& socket) {
  return std::make_unique<TcpChannel>(socket);
}

}  // namespace cardtree::net
