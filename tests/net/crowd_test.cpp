#include <gmock/gmock.h>

#include <deque>

#include "app/net/protocol/lines.hpp"
#include "tests/net/harness.hpp"

// A real server among many clients, and among bad ones. Nothing here has to happen within a given
// time: room_test.cpp tests the deadlines and the rate limit, with a clock that it moves.
namespace cardtree::test {
namespace {

#if defined(__has_feature)
constexpr bool kSanitized = __has_feature(address_sanitizer);
#elif defined(__SANITIZE_ADDRESS__)
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

/// An `--idle` that no test reaches, however slowly it runs.
constexpr const char* kOneDay = "86400";

TEST(Crowd, TwoHundredSpectatorsFollowInBoundedMemory) {
  Server server{"siege", {"--idle", kOneDay}};
  Wire player{server.port()};
  player.greet();
  std::deque<Wire> spectators;
  for (int count = 0; count < 200; ++count) {
    Wire& spectator = spectators.emplace_back(server.port(), 4096);
    spectator.write(R"({"type": "hello", "protocol": 1})"
                    "\n");
    spectator.read_line();
  }
  const std::size_t memory_before = server.process().peak_memory();

  // Nobody reads while the battle runs, so all of it waits in 200 queues.
  player.forget_received();
  for (int step = 0; step < 60; ++step) {
    ASSERT_EQ(player.ask(step, "end")["type"].text(), "played");
  }
  for (Wire& spectator : spectators) {
    spectator.forget_received();
    for (int step = 0; step < 60; ++step) {
      spectator.read_line();
    }
    ASSERT_TRUE(spectator.received() == player.received());
    spectator.forget_received();
  }
  const std::size_t grown_kib = server.process().peak_memory() - memory_before;
  const std::size_t sent_kib = player.received().size() * spectators.size() / 1024;
  RecordProperty("grown_kib", static_cast<int>(grown_kib));
  RecordProperty("sent_kib", static_cast<int>(sent_kib));
  // A sanitizer keeps freed memory back, so there the process's size says nothing.
  if (!kSanitized) {
    EXPECT_LT(grown_kib, sent_kib / 10);
  }
}

TEST(Crowd, BadClientsAreDroppedWithAReasonAndTakeNoSeat) {
  Server server{"siege"};
  const std::pair<std::string, std::string> cases[] = {
      {"GET / HTTP/1.1\r\n", "malformed"},
      {"\xff\xfe\x01\n", "malformed"},
      {std::string(50, '[') + std::string(50, ']') + "\n", "malformed"},
      {R"({"type": "do", "step": 0, "command": "end"})"
       "\n",
       "malformed"},
      {R"({"type": "hello", "protocol": 2, "seat": {}})"
       "\n",
       "protocol"},
      {R"({"type": "hello", "protocol": 1, "token": "guess"})"
       "\n",
       "token"},
      {std::string(1 << 20, 'x'), "oversized"},
  };
  for (const auto& [bytes, code] : cases) {
    Wire bad{server.port()};
    bad.write(bytes);
    const Json bye = bad.expect("bye");
    EXPECT_EQ(bye["code"].text(), code);
    EXPECT_NE(bye["reason"].text(), "");
    EXPECT_EQ(bad.read_line(), std::nullopt);
  }
  EXPECT_EQ(Wire{server.port()}.greet()["seat"].integer(), 0);
}

TEST(Crowd, ASilentClientIsDropped) {
  Server server{"siege", {"--idle", "1"}};
  EXPECT_EQ(Wire{server.port()}.expect("bye")["code"].text(), "idle");
}

TEST(Crowd, AWaitingClientPings) {
  // The test plays the server, with a real server's welcome, so nothing drops a late client.
  Server server{"siege", {"--idle", kOneDay}};
  Json welcome = Wire{server.port()}.greet();
  welcome.set("idle_seconds", 1);
  const ListeningPort port;
  const Background waiting{server.join_words({"--json"}, port.number())};
  Wire client{port};
  client.expect("hello");
  client.write(*net::to_line(welcome));
  for (int count = 0; count < 2; ++count) {
    EXPECT_EQ(json_of(client.read_line().value_or("{}"))["type"].text(), "ping") << waiting.err();
    client.write(*net::to_line(Json::object({{"type", "pong"}})));
  }
}

TEST(Crowd, AClientThatNeverReadsIsDroppedAndDelaysNobody) {
  Server server{"siege", {"--queue", "64", "--idle", kOneDay}};
  Wire player{server.port()};
  player.greet();
  Wire deaf{server.port(), 4096};
  deaf.greet();
  const Wire half_a_line{server.port()};
  half_a_line.write(R"({"type": "hel)");
  int step = 0;
  while (server.process().err().find("(slow)") == std::string::npos) {
    ASSERT_EQ(player.ask(step++, "end")["type"].text(), "played");
    ASSERT_LT(step, 1000);
  }
  EXPECT_EQ(player.ask(step, "end")["type"].text(), "played");
}

}  // namespace
}  // namespace cardtree::test
