#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

#include "tests/support/duel.hpp"

namespace cardtree::test {

/// A pack for runs. Its hero `me` has 30 of 50 HP and five `smite`, which kill any `rat`.
inline std::string run_pack(const std::string& run, const std::string& sections = "",
                            const std::string& cards = "", const std::string& hero = "") {
  return R"("heroes": {"me": {"hp": 30, "max_hp": 50, )" +
         (hero.empty() ? R"("deck": {"smite": 5})" : hero) + R"(}},
    "cards": {"smite": {"target": "enemy", "effects": [{"attack": "10 + level"}]}, )" +
         cards + R"(},
    "enemies": {"rat": {"hp": 5, "moves": {"bite": {"effects": [{"attack": 3}]}}}, "bat": {"hp": 6}},
    "runs": {"r": {"heroes": ["me"], )" +
         run + "}}, " + sections;
}

/// Plays the run `r`. After each command it checks the invariants, the snapshot that the trees lead
/// to, a twin that records nothing, and the state as it reads back.
class RunPlayer {
 public:
  explicit RunPlayer(const std::string& sections, std::uint64_t seed = 1,
                     const Json& overrides = {})
      : RunPlayer(link(sections, overrides), seed) {}
  RunPlayer(const Encounter& encounter, std::uint64_t seed)
      : RunPlayer(must(Battle::start(encounter, seed)), seed) {}

  void apply(const Command& command) {
    tree = must(battle.apply(command));
    must(quiet_.apply(command, Detail::none));
    follow();
  }
  void play(std::string_view commands) {
    for (const Command& command : must(parse_commands(commands))) {
      apply(command);
    }
  }
  /// Answers the waiting choice with the first option of this label or id.
  void choose(std::string_view label) {
    const std::vector<Choice::Option>& options = battle.choice()->options;
    const auto found = std::ranges::find(options, label, &Choice::Option::label);
    ASSERT_NE(found, options.end()) << label;
    apply({.kind = Command::Kind::choose,
           .hero = battle.choice()->hero,
           .picks = {static_cast<int>(found - options.begin())}});
  }

  [[nodiscard]] const Snapshot::Unit& hero(int index = 0) const { return shown.heroes.at(index); }
  [[nodiscard]] RunStage stage() const { return battle.run()->stage; }
  /// The ids in one of the first hero's zones, each with a + for each level.
  [[nodiscard]] std::string zone(std::string_view id) const {
    std::string text;
    for (const CardId each : hero().zone(id)) {
      const Snapshot::Card& card = *shown.card(each);
      text += (text.empty() ? "" : " ") + card.definition->id + std::string(card.level, '+');
    }
    return text;
  }

  template <typename T>
  static T must(Result<T> result) {
    if (!result) {
      throw std::runtime_error{to_string(result.errors())};
    }
    return *std::move(result);
  }
  static Encounter link(const std::string& sections, const Json& overrides = {}) {
    return must(Encounter::link(must(load_sections(sections)), "r", overrides));
  }

  Battle battle;
  Snapshot shown;
  ActionTree tree;

 private:
  RunPlayer(Opening opening, std::uint64_t seed)
      : battle(opening.battle),
        shown(std::move(opening.before)),
        tree(std::move(opening.tree)),
        quiet_(must(Battle::start(battle.encounter(), seed, Detail::none)).battle) {
    follow();
  }

  void follow() {
    for (const Change& change : tree.changes) {
      shown.apply(change);
    }
    EXPECT_TRUE(shown == battle.snapshot());
    EXPECT_THAT(battle.broken_invariants(), testing::IsEmpty());
    EXPECT_EQ(quiet_.hash(), battle.hash());
    EXPECT_EQ(must(Battle::from_seen_state(battle.encounter(), battle.seen_state())).seen_hash(),
              battle.seen_hash());
  }

  Battle quiet_;
};

/// What loading the pack reports.
inline std::string faults_of(const std::string& sections) {
  return to_string(load_sections(sections).errors());
}

}  // namespace cardtree::test
