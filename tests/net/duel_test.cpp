#include <gmock/gmock.h>

#include <ranges>

#include "app/net/server/room.hpp"
#include "cardtree/output.hpp"
#include "tests/net/harness.hpp"
#include "tests/share/masks.hpp"

namespace cardtree::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

constexpr std::size_t kWatcher = 2;

/// A real Room with both players and a spectator, and all that each has been sent.
class DuelRoom {
 public:
  explicit DuelRoom(const Encounter& encounter, std::uint64_t seed = 1, net::Limits limits = {})
      : room_(must(Recording::start(encounter, seed)),
              {.replay = folder_.path() / "battle.json",
               .limits = limits,
               .log = [](const std::string&) {}},
              now_) {
    for (int count = 0; count < 3; ++count) {
      join({});
    }
  }

  /// Returns the new client's number.
  std::size_t join(const net::Hello& hello) {
    clients_.push_back(room_.arrive("test", [] {}, now_));
    heard_.emplace_back();
    say(clients_.size() - 1, hello);
    return clients_.size() - 1;
  }

  /// "played", or the refusal's code.
  std::string ask(std::size_t seat, const std::string& command,
                  std::optional<net::Step> step = {}) {
    say(seat, net::Ask{.step = step.value_or(step_), .command = command});
    const Json refusal = last(seat, "");
    if (refusal["type"].text() == "refused") {
      return refusal["code"].text();
    }
    ++step_;
    return "played";
  }

  void play(std::size_t seat, std::initializer_list<const char*> commands) {
    for (const char* command : commands) {
      ASSERT_EQ(ask(seat, command), "played") << command << ": " << heard_[seat].back();
    }
  }

  void pass(std::chrono::seconds time) {
    room_.tick(now_ += time);
    collect();
  }

  /// The client's last message of a type, or of any.
  [[nodiscard]] Json last(std::size_t client, std::string_view type) const {
    for (const std::string& line : std::views::reverse(heard_[client])) {
      if (Json message = json_of(line); type.empty() || message["type"].text() == type) {
        return message;
      }
    }
    return {};
  }

  [[nodiscard]] const std::vector<std::string>& lines(std::size_t client) const {
    return heard_[client];
  }

  /// All its bytes, but for its token.
  [[nodiscard]] std::string bytes(std::size_t client) const {
    const std::string token = last(client, "welcome")["token"].text();
    std::string all;
    for (const std::string& line : heard_[client]) {
      all += line;
    }
    return token.empty() ? all : all.erase(all.find(token), token.size());
  }

 private:
  void say(std::size_t client, const net::Request& request) {
    room_.receive(*clients_[client], *net::to_line(to_json(request)), now_);
    collect();
  }

  void collect() {
    for (std::size_t client = 0; client < clients_.size(); ++client) {
      for (net::Outbox& outbox = clients_[client]->outbox; !outbox.empty();) {
        outbox.sent(heard_[client].emplace_back(outbox.unsent()).size(), now_);
      }
    }
  }

  ScratchFolder folder_;
  net::Instant now_ = net::Instant{} + 1h;
  net::Room room_;
  net::Step step_ = 0;
  std::vector<std::shared_ptr<net::Client>> clients_;
  std::vector<std::vector<std::string>> heard_;
};

constexpr const char* kSecondsCards = R"("hand": ["guard", "guard", "jab"])";

TEST(Duel, TwoThatDifferInOneHandSendOthersTheSameBytesUntilACardIsRevealed) {
  DuelRoom one{laid_out_duel(R"("hand": ["snare", "jab", "smash", "hone", "mutter", "ember"],
                                "draw_pile": ["guard"])",
                             kSecondsCards),
               1};
  DuelRoom other{laid_out_duel(R"("hand": ["hone", "guard", "mutter", "recall", "ward", "bury"],
                                  "draw_pile": ["smash"])",
                               kSecondsCards),
                 2};
  one.play(0, {"play snare", "play hone", "choose 2", "play mutter", "end"});
  other.play(0, {"play ward", "play hone", "choose", "play mutter", "end"});
  for (DuelRoom* room : {&one, &other}) {
    EXPECT_EQ(room->ask(1, "play smash"), "illegal");
    EXPECT_EQ(room->ask(1, "hero 0 play smash"), "seat");
    room->play(1, {"play guard", "end"});
  }
  // The mulligan.
  one.play(0, {"choose 0 1", "end"});
  other.play(0, {"choose 2 0", "end"});
  for (DuelRoom* room : {&one, &other}) {
    room->play(1, {"choose"});
  }
  const std::size_t late = one.join({.watch = true, .from = 0});
  other.join({.watch = true, .from = 0});
  EXPECT_NE(one.bytes(0), other.bytes(0));
  for (const std::size_t client : {std::size_t{1}, kWatcher, late}) {
    EXPECT_EQ(one.bytes(client), other.bytes(client)) << client;
    EXPECT_THAT(one.bytes(client), Not(HasSubstr("snare")));
  }

  one.play(1, {"play jab"});
  other.play(1, {"play jab"});
  EXPECT_THAT(one.bytes(kWatcher), HasSubstr("snare"));
  EXPECT_THAT(other.bytes(1), HasSubstr("ward"));
}

TEST(Duel, HowAHiddenDeckWasShuffledChangesNoByteForSpectators) {
  const DuelRoom one{masks_battle("masks"), 1};
  const DuelRoom other{masks_battle("masks"), 2};
  EXPECT_NE(one.bytes(0), other.bytes(0));
  EXPECT_EQ(one.bytes(kWatcher), other.bytes(kWatcher));
}

TEST(Duel, ACommandOutOfTurnIsRefusedAndOneFromBeforeTheOthersIsStale) {
  DuelRoom room{laid_out_duel(R"("hand": ["guard"])", kSecondsCards)};
  EXPECT_EQ(room.ask(1, "play jab"), "illegal");
  EXPECT_THAT(room.last(1, "refused")["reason"].text(), HasSubstr("seat 0's turn"));
  EXPECT_EQ(room.ask(1, "seat 0 end"), "seat");
  room.play(0, {"play guard", "end"});
  EXPECT_EQ(room.ask(1, "play jab", 1), "stale");
  EXPECT_EQ(room.ask(1, "play jab"), "played");
}

TEST(Duel, APlayerWhoComesBackIsSentItsOwnShareOfWhatItMissed) {
  DuelRoom room{laid_out_duel(R"("hand": ["snare", "guard"])", kSecondsCards)};
  const Json welcome = room.last(1, "welcome");
  room.play(0, {"play snare", "play guard"});
  const std::vector<std::string> missed{room.lines(1).end() - 2, room.lines(1).end()};
  const std::size_t back = room.join(
      {.token = welcome["token"].text(), .from = 1, .hash = welcome["view"]["hash"].text()});
  EXPECT_EQ(room.last(back, "welcome")["seat"].integer(), 1);
  EXPECT_EQ((std::vector<std::string>{room.lines(back).begin() + 1, room.lines(back).end()}),
            missed);
  // Another viewer's hash does not fit.
  const std::size_t watcher =
      room.join({.watch = true, .from = 1, .hash = welcome["view"]["hash"].text()});
  EXPECT_EQ(room.lines(watcher).size(), 1);
}

TEST(Duel, TheServerActsForAPlayerWhoThinksTooLong) {
  DuelRoom room{laid_out_duel(R"("hand": ["hone", "jab"])", kSecondsCards), 1, {.think = 10s}};
  room.pass(9s);
  room.play(0, {"play hone"});
  room.pass(9s);
  EXPECT_EQ(room.last(0, "played")["step"].integer(), 1);
  room.pass(1s);
  EXPECT_EQ(room.last(0, "played")["command"].text(), "choose 0");
  room.pass(10s);
  EXPECT_EQ(room.last(1, "played")["command"].text(), "end");
}

TEST(Duel, EachSideIsToldItsOwnResult) {
  for (const auto& [ending, first, second] : {std::array{"win", "win", "loss"},
                                              {"lose", "loss", "win"},
                                              {"tie", "draw", "draw"},
                                              {"flee", "fled", "fled"}}) {
    DuelRoom room{masks_battle("masks", fmt::format(R"({{"triggers": [{{"after": "turn_end",
        "effects": [{{"{}": true, "from": "event.target"}}]}}]}})",
                                                    ending))};
    room.play(0, {"end"});
    EXPECT_EQ(room.last(kWatcher, "played")["results"], Json::array({first, second}));
    EXPECT_THAT(room.last(0, "bye")["reason"].text(), testing::EndsWith(first));
    EXPECT_THAT(room.last(1, "bye")["reason"].text(), testing::EndsWith(second));
  }
}

Words with_masks(Words flags) {
  flags.insert(flags.end(), {"--pack", kMasksPack});
  return flags;
}

/// The client printed that viewer's share of the server's replay.
void expect_share_of_replay(const Server& server, const Json& output, Viewer viewer) {
  const Replay replay = must(read_replay(server.replay()));
  Opening opening = must(Battle::start(masks_battle("masks"), replay.seed));
  Share share{opening, viewer};
  Json trees = Json::array({to_json(share.opening().tree)});
  for (const Replay::Step& step : std::span{replay.steps}.subspan(1)) {
    ActionTree tree = must(opening.battle.apply(step.command.value()));
    trees.push(to_json(share.follow(step.command.value(), std::move(tree), opening.battle).tree));
  }
  EXPECT_TRUE(output["trees"] == trees);
  EXPECT_EQ(output["hash"].text(), share.battle().seen_hash());
  EXPECT_EQ(output["result"].text(), to_string(opening.battle.outcome()));
}

TEST(Duel, TwoProcessesPlayOneToItsEnd) {
  Server server{"masks", with_masks({"--seed", "1", "--linger", "0"})};
  Background spectator{server.join_words(with_masks({"--json"}))};
  spectator.wait_for_err("watching");
  Background first{server.join_words(with_masks({"--seat", "0", "--bot", "greedy", "--json"}))};
  Background second{server.join_words(with_masks({"--seat", "1", "--bot", "random", "--json"}))};
  const std::array outputs{output_of(first), output_of(second), output_of(spectator)};
  EXPECT_EQ(run_cardtree({"verify", server.replay()}).status, 0);
  expect_share_of_replay(server, outputs[0], {0});
  expect_share_of_replay(server, outputs[1], {1});
  expect_share_of_replay(server, outputs[2], {});
  EXPECT_THAT((std::array{outputs[0]["your_result"].text(), outputs[1]["your_result"].text()}),
              testing::UnorderedElementsAre("win", "loss"));
}

TEST(Duel, TheServersBotTakesTheOtherSide) {
  Server server{"masks", with_masks({"--seed", "2", "--bot", "greedy", "--linger", "0"})};
  Background player{server.join_words(with_masks({"--seat", "1", "--bot", "random", "--json"}))};
  const Json output = output_of(player);
  EXPECT_NE(output["your_result"].text(), "ongoing");
  expect_share_of_replay(server, output, {1});
}

}  // namespace
}  // namespace cardtree::test
