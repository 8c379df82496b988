#include <gmock/gmock.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/run/gauntlet.hpp"
#include "core/session/saves.hpp"
#include "tests/support/loading.hpp"

// Release 1.0.0 wrote these saves, and played on from them to the figures and hashes below.
namespace cardtree::test {
namespace {

class FrozenGauntlet : public testing::Test {
 protected:
  using Offers = std::vector<std::vector<std::string>>;
  using Copies = std::map<std::string, int>;

  void open(const char* name) {
    Save save = must(load_save(folder_ / "saves" / name, content_));
    run_ = must(GauntletRun::resume(content_, save.progress));
    recording_ = std::move(save.recording);
  }

  [[nodiscard]] const Battle& battle() const { return recording_->battle(); }

  void expect_battle(int stage, Outcome outcome, int hp, const char* hash) const {
    EXPECT_EQ(run_->stage(), stage);
    EXPECT_EQ(battle().outcome(), outcome);
    EXPECT_EQ(battle().snapshot().heroes.at(0).hp, hp);
    EXPECT_EQ(battle().hash(), hash);
  }

  /// The cards, relics and potions that the hero brought to this battle.
  [[nodiscard]] Copies deck() const {
    Copies copies;
    for (const Snapshot::Card& card : recording_->opening().before.cards) {
      ++copies[card.definition->id];
    }
    return copies;
  }

  void play(const char* commands) {
    for (const Command& command : must(parse_commands(commands))) {
      must(recording_->apply(command));
    }
  }

  /// Takes the first reward of each pick and starts the next battle. Returns all that was offered.
  Offers take_rewards() {
    Offers offers;
    std::vector<const Definition*> taken;
    for (const auto& pick : run_->offers(battle())) {
      taken.push_back(pick.front());
      offers.emplace_back();
      for (const Definition* reward : pick) {
        offers.back().push_back(reward->id);
      }
    }
    const Encounter next = must(run_->advance(battle(), taken));
    recording_ = must(Recording::start(next, run_->battle_seed()));
    return offers;
  }

  void finish_from_second_battle() {
    expect_battle(1, Outcome::ongoing, 57, "637c70f27e8ed99e");
    EXPECT_EQ(deck(), (Copies{{"jab", 5}, {"duck", 2}, {"hook", 1}, {"charm", 1}, {"knuckle", 1}}));
    play("play jab#6 1");
    expect_battle(1, Outcome::win, 57, "4dbf8c6f82255c88");

    EXPECT_EQ(take_rewards(), (Offers{{"feint", "brace"}, {"tonic"}}));
    EXPECT_EQ(deck(), (Copies{{"jab", 5},
                              {"duck", 2},
                              {"hook", 1},
                              {"feint", 1},
                              {"charm", 1},
                              {"knuckle", 1},
                              {"tonic", 1}}));
    play("play feint#10 0; play jab#2 0; play jab#6 0; play tonic#11; end");
    play("play hook#7 0; play feint#10 0; end; play feint#10 0; play jab#6 0");
    expect_battle(2, Outcome::win, 53, "0e621e55dfab62c9");
    EXPECT_TRUE(run_->is_last());
  }

 private:
  std::filesystem::path folder_ = CARDTREE_SOURCE_DIR "/tests/gauntlet/frozen/1.0.0";
  Content content_ = load_folder(folder_ / "pack");
  std::optional<GauntletRun> run_;
  std::optional<Recording> recording_;
};

TEST_F(FrozenGauntlet, SavedAtARewardPlaysOnToItsEnd) {
  open("at-reward.json");
  expect_battle(0, Outcome::win, 62, "bd50c0918f6aaea0");
  EXPECT_EQ(take_rewards(), (Offers{{"hook", "flurry"}, {"knuckle", "tonic"}}));
  play("play hook#8 0; play jab#2 1; end; play jab#3 1; play jab#4 1");
  finish_from_second_battle();
}

TEST_F(FrozenGauntlet, SavedInItsSecondBattlePlaysOnToItsEnd) {
  open("in-second-battle.json");
  finish_from_second_battle();
}

}  // namespace
}  // namespace cardtree::test
