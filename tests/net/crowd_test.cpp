#include <gmock/gmock.h>

#include <deque>

#include "app/net/protocol/requests.hpp"
#include "tests/net/harness.hpp"

// A real server among many clients, and among bad ones.
namespace cardtree::test {
namespace {

#if defined(__has_feature)
constexpr bool kSanitized = __has_feature(address_sanitizer);
#elif defined(__SANITIZE_ADDRESS__)
constexpr bool kSanitized = true;
#else
constexpr bool kSanitized = false;
#endif

TEST(Crowd, TwoHundredSpectatorsFollowInBoundedMemory) {
  Server server{"siege"};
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

TEST(Crowd, ASilentClientIsDroppedButAWaitingOneIsNot) {
  Server server{"siege", {"--idle", "2"}};
  Background waiting{server.join_words({"--json"})};
  waiting.wait_for_err("watching");
  Wire silent{server.port()};
  EXPECT_EQ(silent.expect("bye")["code"].text(), "idle");
  EXPECT_EQ(Wire{server.port()}.expect("bye")["code"].text(), "idle");
  EXPECT_THAT(waiting.err(), testing::Not(testing::HasSubstr("Lost the server")));
  EXPECT_FALSE(waiting.has_ended());
}

TEST(Crowd, AClientThatNeverReadsIsDroppedAndDelaysNobody) {
  Server server{"siege", {"--queue", "64"}};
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

TEST(Crowd, AFloodIsDropped) {
  Server server{"siege"};
  Wire flood{server.port()};
  flood.greet();
  std::string pings;
  for (int count = 0; count < 5000; ++count) {
    pings += *net::to_line(net::to_json(net::Ping{}));
  }
  flood.write(pings);
  EXPECT_EQ(flood.expect("bye")["code"].text(), "rate");
}

}  // namespace
}  // namespace cardtree::test
