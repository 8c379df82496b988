#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "cardtree/bot.hpp"
#include "cardtree/replay.hpp"
#include "core/session/local_session.hpp"
#include "tests/window/desktop.hpp"
#include "tests/window/drill.hpp"

namespace cardtree::test {
namespace {

/// Plays one of the shipped packs in a real window, by the mouse, as the greedy bot would.
class MousePlayer {
 public:
  explicit MousePlayer(const std::string& pack) : content_(load_folder("data/" + pack)) {
    desktop.launch({"play", pack, "--pack", CARDTREE_DATA_DIR "/" + pack, "--seed", "1",
                    "--opponent", "greedy", "--record", record_});
    desktop.resize(640, 360);
  }

  /// Gives the next command, and checks that just that was carried out. False once it is over.
  bool step() {
    const Recording before = recording();
    const LocalSession share{before, {.has_opponent = true}};
    if (share.seen().outcome() != Outcome::ongoing) {
      return false;
    }
    const Command command = bot_.decide(share.seen(), 0);
    give(command, share.seen().snapshot());

    LocalSession twin{before, {.has_opponent = true}};
    twin.request(command);
    const Replay after = must(read_replay(record_));
    const std::string& hash = after.steps.at(before.steps().size()).hash;
    EXPECT_EQ(hash, twin.recording().battle().hash()) << to_string(command);
    return !testing::Test::HasFailure();
  }

  [[nodiscard]] Recording recording() const {
    return must(Recording::resume(must(read_replay(record_)), content_));
  }

  Desktop desktop;
  /// The last minion that it has given an order; "" until then.
  std::string ordered;

 private:
  static std::string spot_of(const Target& target, const Snapshot& state) {
    const CardId* card = std::get_if<CardId>(&target);
    return card == nullptr ? to_string(target)
                           : fmt::format("card {}#{}", state.card(*card)->definition->id,
                                         static_cast<int>(*card));
  }

  void give(const Command& command, const Snapshot& state) {
    if (command.kind == Command::Kind::end) {
      desktop.click("button end_turn");
    } else if (command.kind == Command::Kind::choose) {
      for (const int pick : command.picks) {
        desktop.click("option " + std::to_string(pick));
      }
      if (desktop.screen()["spots"].find("button confirm") != nullptr) {
        desktop.click("button confirm");
      }
    } else {
      play(command, state);
    }
  }

  /// Drags it to its first target, and clicks the others.
  void play(const Command& command, const Snapshot& state) {
    std::string held = spot_of(command.copy.value(), state);
    if (desktop.screen()["spots"].find(held) == nullptr) {
      held = ordered = to_string(state.card(*command.copy)->owner);
    }
    const std::vector<Target> targets = command.all_targets();
    const bool is_on_itself = !targets.empty() &&
                              targets.front() == Target{state.card(*command.copy)->owner} &&
                              state.card(*command.copy)->zone == "abilities";
    if (targets.empty() || is_on_itself) {
      desktop.click(held);
      desktop.click(held);
      return;
    }
    desktop.drag_slowly(held, spot_of(targets.front(), state));
    for (const Target& target : std::span{targets}.subspan(1)) {
      desktop.click(spot_of(target, state));
    }
  }

  Content content_;
  std::filesystem::path record_ = desktop.home().path() / "played.json";
  Bot bot_{{.kind = BotKind::greedy}, 1};
};

TEST(RealBoards, TheMousePlaysTheDuelToItsEndAgainstTheBot) {
  MousePlayer player{"duel"};
  // A minion may fall to the blow that answers its own.
  const auto has_a_spent_minion = [&] {
    const std::optional<UnitId> minion = parse_unit(player.ordered);
    return minion && minion->index > 0 &&
           player.recording().battle().snapshot().unit(*minion)->hp > 0;
  };
  while (!has_a_spent_minion() && player.step()) {
  }
  ASSERT_TRUE(has_a_spent_minion());
  const std::size_t commands = player.recording().commands();
  player.desktop.drag(player.ordered, "enemy 0");
  EXPECT_EQ(player.desktop.screen()["notice"].text(), "Strike has already been used.");
  EXPECT_EQ(player.recording().commands(), commands);
  while (player.step()) {
  }
  EXPECT_NE(player.recording().battle().outcome(), Outcome::ongoing);
  EXPECT_EQ(player.desktop.screen()["result"].text(),
            to_string(player.recording().battle().outcome()));
  EXPECT_EQ(player.desktop.program().err(), "");
}

TEST(RealBoards, TheMousePlaysTheSiegeToItsEnd) {
  MousePlayer player{"siege"};
  while (player.step()) {
  }
  EXPECT_NE(player.recording().battle().outcome(), Outcome::ongoing);
  EXPECT_EQ(player.desktop.screen()["result"].text(),
            to_string(player.recording().battle().outcome()));
  EXPECT_EQ(player.desktop.program().err(), "");
}

}  // namespace
}  // namespace cardtree::test
