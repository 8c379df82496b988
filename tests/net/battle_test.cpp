#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "cardtree/output.hpp"
#include "cardtree/replay.hpp"
#include "tests/net/harness.hpp"

// Whole battles between real processes.
namespace cardtree::test {
namespace {

using testing::HasSubstr;

/// Each client printed the trees and the end that the server's replay gives, and that verifies.
void expect_one_battle(const Server& server, const std::vector<Json>& outputs) {
  EXPECT_EQ(run_cardtree({"verify", server.replay()}).status, 0);
  const Replay replay = must(read_replay(server.replay()));
  Opening opening = must(Battle::start(coop_battle(replay.battle), replay.seed));
  Json trees = Json::array({to_json(opening.tree)});
  for (const Replay::Step& step : std::span{replay.steps}.subspan(1)) {
    trees.push(to_json(must(opening.battle.apply(*step.command))));
  }
  const Json end = to_json(opening.battle, opening.battle.seen_hash());
  EXPECT_NE(end["result"].text(), "ongoing");
  for (const Json& output : outputs) {
    EXPECT_TRUE(output["trees"] == trees);
    for (const Json::Member& field : end.members()) {
      EXPECT_EQ(to_string(output[field.key]), to_string(field.value));
    }
  }
}

std::size_t commands_on_disk(const Server& server) {
  return must(read_replay(server.replay())).steps.size() - 1;
}

TEST(Network, TwoPlayersAndASpectatorSeeOneBattle) {
  Server server{"pair", {"--linger", "0"}};
  Background spectator{server.join_words({"--json"})};
  spectator.wait_for_err("watching");
  Background first{server.join_words({"--bot", "random", "--json"})};
  Background second{server.join_words({"--bot", "greedy", "--json"})};
  expect_one_battle(server, {output_of(first), output_of(second), output_of(spectator)});
  EXPECT_EQ(server.process().finish().status, 0);
}

#if CARDTREE_GUI
TEST(Network, ARealWindowPlaysBesideThem) {
  Server server{"pair", {"--seed", "1"}};
  const Background display{
      {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x360x24"}};
  wait_until("Xvfb to start", [&] { return display.out().ends_with('\n'); });
  const ScratchFolder home;
  home.write("cardtree/settings.json", R"({"format": 1, "speed": 4})");

  Background spectator{server.join_words({"--json"})};
  spectator.wait_for_err("watching");
  Background player{server.join_words({"--bot", "greedy", "--json"})};
  Words words = server.join_words({"--bot", "greedy", "--json", "--window"});
  words.insert(words.begin(),
               {"env", "XDG_DATA_HOME=" + home.path().string(), "ALSOFT_DRIVERS=null",
                "XDG_SESSION_TYPE=x11", "DISPLAY=:" + std::to_string(std::stoi(display.out()))});
  Background window{words};
  const Json shown_by_window = output_of(window);
  expect_one_battle(server, {shown_by_window, output_of(player), output_of(spectator)});
  EXPECT_EQ(shown_by_window["shown_matches"].boolean(), true);
}
#endif

TEST(Network, ItHoldsThroughSplitBytesALostChoiceAndAKill) {
  Server server{"pair", {"--seed", "1", "--linger", "600"}};
  Background relay{
      {"python3", CARDTREE_SOURCE_DIR "/tests/net/relay.py", std::to_string(server.port())}};
  wait_until("the relay", [&] { return relay.out().ends_with('\n'); });
  const auto relay_port = static_cast<std::uint16_t>(std::stoi(relay.out()));

  Background spectator{server.join_words({"--json"})};
  spectator.wait_for_err("watching");
  Background first{
      server.join_words({"--do", "play fork; choose 1", "--bot", "random", "--json"}, relay_port)};
  first.wait_for_err("Connected again");
  wait_until("a few commands", [&] { return commands_on_disk(server) >= 3; });
  server.kill_and_restart();
  Background second{server.join_words({"--bot", "random", "--json"})};

  expect_one_battle(server, {output_of(first), output_of(second), output_of(spectator)});
  EXPECT_THAT(spectator.err(), HasSubstr("Connected again"));
}

TEST(Network, AKillLosesNoAcknowledgedCommand) {
  Server server{"siege"};
  std::string token;
  std::int64_t step = 0;
  Json last;
  for (int round = 0; round < 4; ++round) {
    Wire player{server.port()};
    const Json welcome = player.greet(token.empty() ? "" : R"("token":")" + token + '"');
    token = welcome["token"].text();
    ASSERT_EQ(welcome["step"].integer(), step);
    if (round > 0) {
      EXPECT_EQ(welcome["state"], last["state"]);
      EXPECT_EQ(player.ask(step - 1, "end")["code"].text(), "stale");
    }
    player.ask(step++, "play jab");
    last = player.ask(step++, "end");
    server.kill_and_restart();
  }
  EXPECT_EQ(run_cardtree({"verify", server.replay()}).status, 0);
}

TEST(Network, APlayerDroppedInMidChoiceComesBackToIt) {
  Server server{"pair"};
  std::string token;
  {
    Wire player{server.port()};
    token = player.greet()["token"].text();
    ASSERT_TRUE(player.ask(0, "play fork")["view"].find("choice"));
  }
  server.process().wait_for_err("lost its connection");
  EXPECT_EQ(Wire{server.port()}.greet(R"("seat":0)")["code"].text(), "seat");
  server.kill_and_restart();
  EXPECT_EQ(Wire{server.port()}.greet(R"("seat":0)")["code"].text(), "seat");
  Background again{server.join_words({"--token", token, "--do", "choose 0", "--json"})};
  EXPECT_EQ(output_of(again)["heroes"].items().at(0)["hp"].integer(), 27);
}

TEST(Network, ABotFillsTheEmptySeat) {
  Server server{"pair", {"--bot", "greedy"}};
  Background player{server.join_words({"--bot", "random", "--seat", "1", "--json"})};
  expect_one_battle(server, {output_of(player)});
}

TEST(Network, ABotPlaysOnFromTheHostsCommandsForASpectator) {
  Server server{"pair", {"--do", "play fork; choose 0", "--bot", "random", "--players", "0"}};
  EXPECT_EQ(commands_on_disk(server), 2U);
  Background spectator{server.join_words({"--json"})};
  expect_one_battle(server, {output_of(spectator)});
}

TEST(Network, AClientIsToldWhichPackDiffers) {
  Server server{"pair"};
  const ScratchFolder edited;
  Json pack = must(read_json(std::filesystem::path{kCoopPack} / "pack.json"));
  pack.find("cards")->find("jab")->set("cost", 0);
  edited.write("pack.json", to_string(pack));
  const Finished client = run_cardtree(
      {"join", "127.0.0.1:" + std::to_string(server.port()), "--pack", edited.path(), "--json"});
  EXPECT_EQ(client.status, 1);
  EXPECT_THAT(client.err, HasSubstr("pack \"coop\" differs"));
  EXPECT_THAT(client.err, testing::Not(HasSubstr("std")));
}

TEST(Network, AJoinCodeKeepsOthersOut) {
  Server server{"pair", {"--code", "sesame"}};
  for (const char* code : {"", R"("code":"sesam")", R"("code":"sesames")"}) {
    EXPECT_EQ(Wire{server.port()}.greet(code)["code"].text(), "code");
  }
  Background guest{server.join_words({"--code", "sesame", "--do", "end", "--json"})};
  EXPECT_EQ(output_of(guest)["seat"].integer(), 0);
}

TEST(Network, AServerLeavesOtherFilesAlone) {
  Server server{"pair", {"--seed", "1"}};
  const auto refusal = [&](const char* battle, const char* seed) {
    return run_cardtree({"serve", battle, "--pack", kCoopPack, "--port=0", "--seed", seed,
                         "--record", server.replay()})
        .err;
  };
  EXPECT_THAT(refusal("pair", "1"), HasSubstr("another server is using"));
  server.process().signal(SIGTERM);
  EXPECT_EQ(server.process().finish().status, 0);
  EXPECT_THAT(refusal("siege", "1"), HasSubstr("holds another battle"));
  EXPECT_THAT(refusal("pair", "2"), HasSubstr("holds another seed"));
  EXPECT_EQ(must(read_replay(server.replay())).battle, "coop:pair");
}

TEST(Network, FlagsThatMakeNoSenseAreWrongUsage) {
  Server server{"pair"};
  for (const Words& flags : {Words{"--watch", "--bot", "random", "--json"},
                             Words{"--seat", "0", "--json"}, Words{"--do", "end", "--window"}}) {
    EXPECT_EQ(run_process(server.join_words(flags)).status, 2) << flags.front();
  }
  EXPECT_EQ(run_cardtree({"serve", "sample", "--port=0", "--host", "no address"}).status, 2);
}

TEST(Network, TheManualsScriptFinishesABattle) {
  std::ostringstream page;
  page << std::ifstream{CARDTREE_SOURCE_DIR "/docs/protocol.md"}.rdbuf();
  const std::string rest = page.str().substr(page.str().find("```python\n") + 10);
  Server server{"pair", {"--bot", "random"}};
  const Finished script = run_process({"python3", "-c", rest.substr(0, rest.find("```")),
                                       "127.0.0.1", std::to_string(server.port())});
  EXPECT_EQ(script.status, 0) << script.err;
  EXPECT_THAT(script.out, HasSubstr("the battle is over"));
}

/// All that a player, a spectator and a late joiner are sent while no card is drawn; then a draw.
std::pair<std::string, std::string> bytes_before_and_after_a_draw(const std::string& seed) {
  Server server{"veiled", {"--seed", seed}};
  Wire player{server.port()};
  Wire spectator{server.port()};
  const std::string token = player.greet()["token"].text();
  spectator.greet();
  std::int64_t step = 0;
  for (const char* command : {"play jab", "play fork", "cancel", "play fork", "choose 1"}) {
    EXPECT_EQ(player.ask(step++, command)["type"].text(), "played") << command;
  }
  EXPECT_EQ(player.ask(step, "play jinx")["code"].text(), "fault");
  EXPECT_EQ(player.ask(step, "play heavy")["code"].text(), "illegal");
  player.ask(step++, "play fetch");
  player.ask(step++, "choose 0");
  while (spectator.expect("played")["step"].integer() < step) {
  }
  Wire late{server.port()};
  late.greet();
  std::string before = player.received() + spectator.received() + late.received();
  before.erase(before.find(token), token.size());
  EXPECT_EQ(before.find(seed), std::string::npos);
  return {before, to_string(player.ask(step, "play peek"))};
}

TEST(Network, HiddenOrderChangesNoByteUntilACardIsDrawn) {
  const auto [before, after] = bytes_before_and_after_a_draw("918273640");
  for (const char* seed : {"918273641", "918273642", "918273643", "918273644"}) {
    const auto [other_before, other_after] = bytes_before_and_after_a_draw(seed);
    EXPECT_EQ(other_before, before);
    EXPECT_NE(other_after, after);
  }
}

}  // namespace
}  // namespace cardtree::test
