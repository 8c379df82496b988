#include <gmock/gmock.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "app/net/server/origins.hpp"
#include "tests/net/harness.hpp"

namespace cardtree::test {
namespace {

namespace websocket = boost::beast::websocket;
using testing::HasSubstr;

constexpr std::string_view kPageHello = R"({"type": "hello", "protocol": 1})";

std::uint16_t web_port_of(Server& server) {
  constexpr std::string_view kLine = "browsers join ws://127.0.0.1:";
  wait_until("the line for browsers",
             [&] { return server.process().out().find(kLine) != std::string::npos; });
  const std::string out = server.process().out();
  return static_cast<std::uint16_t>(std::stoi(out.substr(out.find(kLine) + kLine.size())));
}

/// A client that connects as a page of `origin` would.
class PageClient {
 public:
  explicit PageClient(Server& server, const std::string& origin = "http://localhost:8000") {
    stream_.next_layer().open(boost::asio::ip::tcp::v4());
    stream_.next_layer().set_option(boost::asio::socket_base::receive_buffer_size{4096});
    stream_.next_layer().connect({boost::asio::ip::address_v4::loopback(), web_port_of(server)});
    stream_.set_option(websocket::stream_base::decorator(
        [origin](websocket::request_type& request) { request.set("Origin", origin); }));
    stream_.handshake(response_, "127.0.0.1", "/", error_);
  }

  [[nodiscard]] bool is_open() const { return !error_; }
  void send(std::string_view text) { stream_.write(boost::asio::buffer(text), error_); }
  void send_part(std::string_view text, bool last) {
    stream_.write_some(last, boost::asio::buffer(text), error_);
  }
  void ping() { stream_.ping({}, error_); }

  /// The next message of this type. Null if the connection ends first.
  Json expect(std::string_view type) {
    for (boost::beast::flat_buffer buffer; stream_.read(buffer, error_) > 0; buffer.clear()) {
      EXPECT_TRUE(stream_.got_text());
      if (Json message = json_of(boost::beast::buffers_to_string(buffer.data()));
          message["type"].text() == type) {
        return message;
      }
    }
    return {};
  }

 private:
  boost::asio::io_context io_;
  websocket::stream<boost::asio::ip::tcp::socket, false> stream_{io_};
  websocket::response_type response_;
  boost::system::error_code error_;
};

TEST(WebSocket, APageAndATcpClientAreSentTheSameMessages) {
  Server server{"horde", {"--web-port", "0"}};
  Wire native{server.port()};
  native.greet();
  PageClient page{server};
  page.send(R"({"type": "hello", "protocol": 1, "watch": true})");
  EXPECT_TRUE(page.expect("welcome")["seat"].is_null());
  const Json played = native.ask(0, "end");
  EXPECT_GT(to_string(played).size(), 16U << 10U) << "it should take several frames";
  EXPECT_EQ(page.expect("played"), played);
}

TEST(WebSocket, AMessageMayComeInFramesAndMayEndInALineFeed) {
  Server server{"siege", {"--web-port", "0"}};
  PageClient page{server};
  page.send_part(kPageHello.substr(0, 9), false);
  page.send_part(std::string{kPageHello.substr(9)} + "\n", false);
  page.send_part("", true);
  EXPECT_EQ(page.expect("welcome")["seat"].integer(), 0);
  page.send(R"({"type": "do", "step": 0, "command": "end"})");
  EXPECT_EQ(page.expect("played")["step"].integer(), 1);
}

TEST(WebSocket, AnotherSiteTakesNoSeat) {
  Server server{"siege", {"--web-port", "0"}};
  for (const char* origin : {"https://example.com", "http://localhost.example.com", "null", ""}) {
    EXPECT_FALSE(PageClient(server, origin).is_open()) << origin;
  }
  server.process().wait_for_err("no --origin allows pages of https://example.com");
  EXPECT_EQ(Wire{server.port()}.greet()["seat"].integer(), 0);
}

TEST(WebSocket, AListedSiteNeedsTheJoinCodeEvenThroughLoopback) {
  Server server{"siege", {"--web-port", "0", "--origin", "https://example.com/game/"}};
  EXPECT_FALSE(PageClient{server}.is_open());
  EXPECT_THAT(server.process().out(), HasSubstr("join code: "));
  PageClient page{server, "https://example.com"};
  page.send(kPageHello);
  EXPECT_EQ(page.expect("bye")["code"].text(), "code");
}

TEST(WebSocket, TheLimitsAreThoseOfTcp) {
  Server server{"siege", {"--web-port", "0"}};
  const std::pair<std::string, std::string> cases[] = {
      {"", "malformed"}, {"hello", "malformed"}, {std::string(1 << 20, 'x'), "oversized"}};
  for (const auto& [text, code] : cases) {
    PageClient page{server};
    page.send(text);
    EXPECT_EQ(page.expect("bye")["code"].text(), code);
    EXPECT_TRUE(page.expect("any").is_null());
  }
  Server impatient{"siege", {"--web-port", "0", "--idle", "1"}};
  EXPECT_EQ(PageClient{impatient}.expect("bye")["code"].text(), "idle");
  EXPECT_EQ(Wire{web_port_of(impatient)}.read_line(), std::nullopt);
}

TEST(WebSocket, ControlFramesCountAgainstTheRate) {
  Server server{"siege", {"--web-port", "0"}};
  PageClient page{server};
  for (int count = 0; count < 20'000 && page.is_open(); ++count) {
    page.ping();
  }
  page.send(kPageHello);
  EXPECT_TRUE(page.expect("welcome").is_null());
}

TEST(WebSocket, APageThatNeverReadsIsDroppedAndDelaysNobody) {
  Server server{"siege", {"--web-port", "0", "--queue", "64", "--idle", "86400"}};
  Wire player{server.port()};
  player.greet();
  PageClient deaf{server};
  deaf.send(kPageHello);
  deaf.expect("welcome");
  for (int step = 0; server.process().err().find("(slow)") == std::string::npos; ++step) {
    ASSERT_EQ(player.ask(step, "end")["type"].text(), "played");
    ASSERT_LT(step, 1000);
  }
}

TEST(Origins, AreComparedBySchemeHostAndPort) {
  const Words pages{"HTTPS://Example.com:443/game/index.html?x=1", "http://[::1]:8000"};
  const net::Origins origins = *net::Origins::of_pages(pages);
  EXPECT_TRUE(origins.allows("https://example.com"));
  EXPECT_TRUE(origins.allows("http://[::1]:8000"));
  for (const char* other :
       {"http://example.com", "https://example.com:444", "https://a.example.com",
        "https://example.com.test", "https://example.com@other.test", "null"}) {
    EXPECT_FALSE(origins.allows(other)) << other;
  }
  for (const char* slip : {"example.com", "*", "ws://example.com", "https://"}) {
    EXPECT_FALSE(net::Origins::of_pages(Words{slip})) << slip;
  }
}

}  // namespace
}  // namespace cardtree::test
