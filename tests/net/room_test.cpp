#include "app/net/server/room.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/net/client/client_battle.hpp"
#include "app/net/protocol/setup.hpp"
#include "app/net/server/battle_files.hpp"
#include "tests/net/harness.hpp"

// The server's rules, with no socket and a clock that the test moves.
namespace cardtree::net {
namespace {

using namespace std::chrono_literals;
using test::json_of;
using test::must;
using ClientPointer = std::shared_ptr<Client>;

class RoomTest : public testing::Test {
 protected:
  void open(RoomOptions options = {}, std::string_view battle = "pair") {
    std::filesystem::create_directory(folder_.path() / "files");
    options.replay = folder_.path() / "files" / "battle.json";
    options.log = [](const std::string&) {};
    room_.emplace(must(Recording::start(test::coop_battle(battle), 1)), options, now_);
  }

  ClientPointer arrive() {
    return room_->arrive("test", [] {}, now_);
  }

  /// Empties its outbox.
  std::vector<Json> heard(const ClientPointer& client) {
    std::vector<Json> messages;
    while (!client->outbox.empty()) {
      messages.push_back(json_of(client->outbox.unsent()));
      client->outbox.sent(client->outbox.unsent().size(), now_);
    }
    return messages;
  }

  /// The last that it hears after saying this.
  Json say(const ClientPointer& client, const Request& request) {
    room_->receive(*client, *to_line(to_json(request)), now_);
    return heard(client).back();
  }

  ClientPointer joined(const Hello& hello = {}) {
    ClientPointer client = arrive();
    welcome_ = say(client, hello);
    return client;
  }

  /// "played", or the refusal's code.
  std::string verdict(const ClientPointer& client, Step step, const char* command) {
    const Json answer = say(client, Ask{.step = step, .command = command});
    return answer[answer["type"].text() == "played" ? "type" : "code"].text();
  }

  void pass(std::chrono::seconds time, std::initializer_list<ClientPointer> pinging = {}) {
    for (; time > 0s; --time) {
      now_ += 1s;
      for (const ClientPointer& client : pinging) {
        say(client, Ping{});
      }
      room_->tick(now_);
    }
  }

  test::ScratchFolder folder_;
  Instant now_ = Instant{} + 1h;
  std::optional<Room> room_;
  Json welcome_;
};

TEST_F(RoomTest, AdmitsAClientWithAnEarlierReleasesStd) {
  open();
  std::vector<PackDigest> packs = digest_packs(room_->battle().encounter().content());
  for (const char* digest : {"f1736c2b4c42f6d1", "364d51eb57c0869a", "7a4dfbba91a47c43"}) {
    packs.front().digest = digest;
    joined({.packs = packs});
    EXPECT_EQ(welcome_["rules_version"].integer(), kRulesVersion) << digest;
  }
  packs.front().digest = "0000000000000000";
  joined({.packs = packs});
  EXPECT_EQ(welcome_["code"].text(), "content");
}

TEST_F(RoomTest, ABotWhoseTurnNeverEndsStopsUntilAPlayerActs) {
  const Json heroes = json_of(R"({"heroes": [{"hp": 9}, {"hp": 9, "replacements": [
      {"on": "end_turn", "if": "event.target == owner", "effects": []}]}]})");
  const Encounter encounter =
      must(Encounter::link(test::coop_battle("pair").content(), "pair", heroes));
  room_.emplace(must(Recording::start(encounter, 1)),
                RoomOptions{.replay = folder_.path() / "battle.json",
                            .bot = Bot{{}, 0},
                            .log = [](const std::string&) {}},
                now_);
  const ClientPointer player = joined();
  const auto commands_of_bot = [&] {
    for (int tries = 0; tries < 3 * kEndCap && room_->play_empty_seat(now_); ++tries) {
    }
    return std::ranges::count_if(heard(player),
                                 [](const Json& each) { return each["type"].text() == "played"; });
  };
  EXPECT_EQ(commands_of_bot(), kEndCap);
  EXPECT_EQ(verdict(player, kEndCap, "end"), "played");
  EXPECT_EQ(commands_of_bot(), kEndCap);
}

TEST_F(RoomTest, ChecksSeatTurnAndLegality) {
  open();
  const ClientPointer first = joined();
  const ClientPointer second = joined();
  const ClientPointer spectator = joined();
  EXPECT_TRUE(welcome_["seat"].is_null());
  EXPECT_EQ(verdict(spectator, 0, "end"), "seat");
  EXPECT_EQ(verdict(first, 0, "hero 1 end"), "seat");
  EXPECT_EQ(verdict(second, 0, "hero 0 end"), "seat");
  EXPECT_EQ(verdict(first, 0, R"(sandbox {"heal": 1})"), "sandbox");
  EXPECT_EQ(verdict(first, 0, "play heavy 0"), "illegal");
  EXPECT_EQ(verdict(first, 0, "dance"), "illegal");
  EXPECT_EQ(verdict(first, 0, "end"), "played");
  EXPECT_EQ(verdict(first, 1, "play fork"), "illegal");
  EXPECT_EQ(room_->battle().turn(), 1);
  EXPECT_EQ(verdict(second, 1, "end"), "played");
  EXPECT_EQ(room_->battle().turn(), 2);
}

TEST_F(RoomTest, NeverCarriesARequestOutTwice) {
  open();
  const ClientPointer first = joined();
  const ClientPointer second = joined();
  EXPECT_EQ(verdict(first, 7, "end"), "stale");
  EXPECT_EQ(verdict(first, 0, "play jab 0"), "played");
  EXPECT_EQ(verdict(first, 0, "play jab 0"), "stale");
  // A partner's play does not make a request stale, but a new turn does.
  EXPECT_EQ(verdict(second, 0, "end"), "played");
  EXPECT_EQ(verdict(first, 1, "end"), "played");
  EXPECT_EQ(verdict(second, 2, "end"), "stale");
}

TEST_F(RoomTest, TakesOneStepOfARunWhenTwoPlayersSayGoTogether) {
  open({}, "trail");
  const ClientPointer first = joined();
  const ClientPointer second = joined();
  EXPECT_EQ(verdict(first, 0, "go"), "played");
  EXPECT_EQ(verdict(second, 0, "go"), "stale");
  EXPECT_EQ(room_->battle().run()->floors, 1);
  EXPECT_EQ(verdict(second, 1, "go"), "played");
}

TEST_F(RoomTest, LetsOnlyTheAskedHeroAnswerAChoice) {
  open();
  const ClientPointer first = joined();
  const ClientPointer second = joined();
  EXPECT_EQ(verdict(first, 0, "play fork"), "played");
  EXPECT_EQ(verdict(second, 1, "choose 0"), "illegal");
  EXPECT_EQ(verdict(second, 1, "cancel"), "illegal");
  EXPECT_EQ(verdict(second, 1, "end"), "illegal");
  EXPECT_EQ(verdict(first, 1, "choose 0"), "played");
}

TEST_F(RoomTest, RefusesACommandThatItCannotWriteDown) {
  open();
  const ClientPointer player = joined();
  const std::string hash = room_->battle().hash();
  std::filesystem::remove_all(folder_.path() / "files");
  const Json answer = say(player, Ask{.step = 0, .command = "end"});
  EXPECT_EQ(answer["code"].text(), "fault");
  EXPECT_THAT(to_string(answer), testing::Not(testing::HasSubstr("battle.json")));
  EXPECT_EQ(room_->battle().hash(), hash);
}

TEST_F(RoomTest, AnswersAlikeWhereverTheBytesAreSplit) {
  open();
  const std::string bytes =
      *to_line(to_json(Hello{.watch = true})) + *to_line(to_json(Ask{.command = "끝"}));
  std::optional<std::vector<Json>> whole;
  for (std::size_t split = 0; split < bytes.size(); ++split) {
    const ClientPointer client = arrive();
    room_->receive(*client, bytes.substr(0, split), now_);
    room_->receive(*client, bytes.substr(split), now_);
    const std::vector<Json> answers = heard(client);
    ASSERT_EQ(answers.size(), 2U);
    EXPECT_TRUE(answers == whole.value_or(answers));
    whole = answers;
  }
}

TEST_F(RoomTest, KeepsASeatForItsTokenAndThenGivesItToTheBot) {
  open({.bot = Bot{{}, 0}, .players = 2});
  const ClientPointer first = joined();
  EXPECT_FALSE(room_->play_empty_seat(now_));
  room_->depart(*joined(), now_);
  const std::string token = welcome_["token"].text();
  pass(59s, {first});
  EXPECT_FALSE(room_->play_empty_seat(now_));
  pass(1s, {first});
  EXPECT_TRUE(room_->play_empty_seat(now_));
  joined({.token = token});
  EXPECT_EQ(welcome_["seat"].integer(), 1);
  EXPECT_FALSE(room_->play_empty_seat(now_));
}

TEST_F(RoomTest, ATokenReplacesItsOldConnectionAndDiesWithLeaving) {
  open();
  const ClientPointer old = joined();
  const std::string token = welcome_["token"].text();
  const ClientPointer fresh = joined({.token = token});
  EXPECT_EQ(heard(old).back()["code"].text(), "replaced");
  room_->depart(*old, now_);
  EXPECT_EQ(verdict(fresh, 0, "end"), "played");
  say(fresh, Leave{});
  joined({.token = token});
  EXPECT_EQ(welcome_["code"].text(), "token");
}

TEST_F(RoomTest, DropsWhoeverTricklesOrStopsReading) {
  open();
  const ClientPointer trickler = arrive();
  const ClientPointer deaf = joined();
  for (int second = 0; second < 10; ++second) {
    room_->receive(*trickler, " ", now_);
    pass(1s);
  }
  EXPECT_EQ(heard(trickler).back()["code"].text(), "idle");
  for (int second = 0; second < 60; ++second) {
    room_->receive(*deaf, *to_line(to_json(Ping{})), now_);
    pass(1s);
  }
  EXPECT_FALSE(deaf->is_active());
  pass(Limits::kFarewell);
  EXPECT_TRUE(room_->is_empty());
}

TEST_F(RoomTest, DropsASilentClientButNotOneThatPings) {
  open();
  const ClientPointer silent = joined();
  const ClientPointer pinging = joined();
  heard(silent);
  pass(Limits{}.idle - 1s, {pinging});
  EXPECT_TRUE(silent->is_active());
  pass(1s, {pinging});
  EXPECT_EQ(heard(silent).back()["code"].text(), "idle");
  pass(3 * Limits{}.idle, {pinging});
  EXPECT_TRUE(pinging->is_active());
}

TEST_F(RoomTest, AllowsABurstAndThenASteadyRateButNoMore) {
  open();
  const ClientPointer client = joined();
  for (const int allowed : {Limits::kBurst, Limits::kRequestsPerSecond}) {
    pass(1s);
    for (int count = 0; count < allowed; ++count) {
      ASSERT_EQ(say(client, Ping{})["type"].text(), "pong") << count << " of " << allowed;
    }
  }
  EXPECT_EQ(say(client, Ping{})["code"].text(), "rate");
}

TEST_F(RoomTest, NeitherSpectatorsNorSilentConnectionsKeepAPlayerOut) {
  open({.limits = {.spectators = 1}});
  const ClientPointer spectator = joined({.watch = true});
  joined({.watch = true});
  EXPECT_EQ(welcome_["code"].text(), "full");
  const ClientPointer oldest = arrive();
  for (std::size_t count = 0; count < Limits::kSpareConnections; ++count) {
    arrive();
  }
  EXPECT_EQ(oldest->stage, Client::Stage::gone);
  joined();
  EXPECT_EQ(welcome_["seat"].integer(), 0);
  EXPECT_TRUE(spectator->is_active());
}

TEST_F(RoomTest, ALateJoinerGetsASnapshotOnceTheTreesAreGone) {
  open({.limits = {.queue = 64 << 10}}, "siege");
  const ClientPointer player = joined();
  for (Step step = 0; step < 30; ++step) {
    ASSERT_EQ(verdict(player, step, "end"), "played");
  }
  for (const Hello& hello : {Hello{}, Hello{.from = 0}, Hello{.from = 30, .hash = "wrong"}}) {
    joined(hello);
    ClientBattle client_battle{test::coop_content()};
    ASSERT_TRUE(client_battle.read(welcome_));
    EXPECT_TRUE(std::get<Session::Reset>(*client_battle.take_update()).snapshot ==
                room_->battle().snapshot());
    EXPECT_TRUE(client_battle.is_current());
  }
}

/// What a client can work out about its cards: their legal plays and the numbers that they show.
std::string plays_and_previews(const Battle& battle) {
  std::string text;
  for (const Command& command : battle.legal_commands(battle.next_hero().value_or(0))) {
    text += to_string(command) + ";";
    if (command.copy) {
      for (const auto& number : battle.preview(*command.copy, command.target).numbers) {
        text += fmt::format("{}x{};", number.value, number.times);
      }
    }
  }
  return text;
}

TEST_F(RoomTest, AClientKeepsTheShownStateLegalMovesAndPreviews) {
  open({.bot = Bot{{}, 0}, .players = 0});
  const ClientPointer spectator = arrive();
  room_->receive(*spectator, *to_line(to_json(Hello{.watch = true})), now_);
  ClientBattle client_battle{test::coop_content()};
  Snapshot shown;
  do {
    for (const Json& message : heard(spectator)) {
      ASSERT_TRUE(client_battle.read(message));
    }
    while (const auto updates = client_battle.take_update()) {
      if (const auto* played = std::get_if<Session::Played>(&*updates)) {
        apply_changes(shown, played->tree);
      } else if (const auto* reset = std::get_if<Session::Reset>(&*updates)) {
        shown = reset->snapshot;
      }
    }
    ASSERT_TRUE(shown == room_->battle().snapshot()) << "step " << client_battle.step();
    ASSERT_EQ(client_battle.seen().seen_hash(), room_->battle().seen_hash());
    ASSERT_EQ(plays_and_previews(client_battle.seen()), plays_and_previews(room_->battle()));
  } while (room_->play_empty_seat(now_));
  EXPECT_TRUE(room_->is_over());
}

TEST_F(RoomTest, AClientsBotWeighsTheAnswersToItsChoice) {
  open();
  const ClientPointer player = joined();
  ClientBattle client_battle{test::coop_content()};
  ASSERT_TRUE(client_battle.read(welcome_));
  ASSERT_TRUE(client_battle.read(say(player, Ask{.command = "play fork"})));
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    EXPECT_EQ(to_string(Bot{{.kind = BotKind::greedy}, seed}.decide(client_battle.seen(), 0)),
              "choose 1");
  }
}

/// Calls `visit` with each number and string of a document in turn changed to something else.
void for_each_corruption(Json& part, const std::function<void()>& visit) {
  for (Json& item : part.items()) {
    for_each_corruption(item, visit);
  }
  for (Json::Member& member : part.members()) {
    for_each_corruption(member.value, visit);
  }
  if (part.is_number() || part.is_string()) {
    const Json good = std::exchange(part, part.is_number() ? Json{-2'000'000'000} : Json{"?"});
    visit();
    part = good;
  }
}

TEST_F(RoomTest, AClientSurvivesAServersNonsense) {
  open({}, "siege");
  say(joined(), Ask{.command = "play jab"});
  joined();
  int refused = 0;
  for_each_corruption(welcome_, [&] {
    ClientBattle client_battle{test::coop_content()};
    if (client_battle.read(welcome_)) {
      plays_and_previews(client_battle.seen());
    } else {
      ++refused;
    }
  });
  EXPECT_GT(refused, 10);
}

TEST(Setup, RebuildsTheOpeningOfEverySampleBattle) {
  const Content content = test::load_sample();
  for (const Definition* battle : content.all(Section::battles)) {
    const Opening opening = must(Battle::start(must(Encounter::link(content, battle->full_id)), 0));
    Snapshot built;
    apply_changes(built, setup_tree(opening));
    EXPECT_TRUE(built == opening.before) << battle->id;
  }
}

TEST(JoinCode, IsAlwaysNeededBeyondLoopback) {
  EXPECT_EQ(join_code("", "", true), "");
  EXPECT_EQ(join_code("", "", false).size(), 12U);
  EXPECT_NE(join_code("", "", false), join_code("", "", false));
  EXPECT_EQ(join_code("", "old", false), "old");
  EXPECT_EQ(join_code("new", "old", true), "new");
}

}  // namespace
}  // namespace cardtree::net
