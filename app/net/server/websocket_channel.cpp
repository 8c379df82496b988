#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <cassert>
#include <utility>

#include "app/net/protocol/lines.hpp"
#include "app/net/protocol/requests.hpp"
#include "app/net/server/channel.hpp"

namespace cardtree::net {
namespace {

namespace http = boost::beast::http;

class WebSocketChannel final : public Channel {
 public:
  WebSocketChannel(Tcp::socket& socket, const Origins& origins, std::function<bool()> on_ping)
      : stream_(socket), origins_(origins) {
    // The room refuses a long line as it comes in, and says why.
    stream_.read_message_max(0);
    stream_.auto_fragment(false);
    stream_.control_callback([&socket, on_ping = std::move(on_ping)](auto /*kind*/, auto /*text*/) {
      if (ErrorCode ignored; !on_ping()) {
        std::ignore = socket.close(ignored);
      }
    });
  }

  asio::awaitable<std::optional<std::string>> open() override {
    boost::beast::flat_buffer buffer{kMaxRequestBytes};
    http::request_parser<http::empty_body> parser;
    parser.header_limit(kMaxRequestBytes);
    ErrorCode error =
        std::get<0>(co_await http::async_read(stream_.next_layer(), buffer, parser, kNoThrow));
    if (error) {
      co_return "no WebSocket request: " + error.message();
    }
    // Only a browser sends an origin, and a page cannot choose it.
    for (auto [each, end] = parser.get().equal_range(http::field::origin); each != end; ++each) {
      const std::string origin{each->value()};
      if (!origins_.allows(origin)) {
        const auto refusal = asio::buffer(kForbidden);
        co_await asio::async_write(stream_.next_layer(), refusal, kNoThrow);
        co_return "no --origin allows pages of " + safe_to_print(origin);
      }
    }
    error = std::get<0>(co_await stream_.async_accept(parser.get(), kNoThrow));
    co_return error ? std::optional{error.message()} : std::nullopt;
  }

  // A message ends a line, so its own line feed is optional.
  Transfer read(std::span<char> bytes) override {
    assert(bytes.size() > 1);
    const auto buffer = asio::buffer(bytes.data(), bytes.size() - 1);
    auto [error, count] = co_await stream_.async_read_some(buffer, kNoThrow);
    in_line_ = count > 0 ? bytes[count - 1] != '\n' : in_line_;
    if (!error && stream_.is_message_done() && std::exchange(in_line_, true)) {
      bytes[count++] = '\n';
    }
    co_return std::tuple{error, count};
  }

  // Small frames let the room see that a client is still reading a long line.
  Transfer write(std::string_view line) override {
    constexpr std::size_t kFrameBytes = 16 << 10;
    const std::string_view frame = line.substr(0, kFrameBytes);
    return stream_.async_write_some(frame.size() == line.size(), asio::buffer(frame), kNoThrow);
  }

  // A frame cannot be sent in part.
  void write_last(std::string_view /*line*/) override {}

  Task finish() override {
    const boost::beast::websocket::close_reason normal{boost::beast::websocket::normal};
    co_await stream_.async_close(normal, kNoThrow);
  }

 private:
  static constexpr std::string_view kForbidden =
      "HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

  boost::beast::websocket::stream<Tcp::socket&, false> stream_;
  const Origins& origins_;
  /// False just after a line feed of the message in progress.
  bool in_line_ = true;
};

}  // namespace

std::unique_ptr<Channel> websocket_channel(Tcp::socket& socket, const Origins& origins,
                                           std::function<bool()> on_ping) {
  return std::make_unique<WebSocketChannel>(socket, origins, std::move(on_ping));
}

}  // namespace cardtree::net
