#include "cardtree/share.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "cardtree/bot.hpp"
#include "cardtree/output.hpp"
#include "cardtree/text.hpp"
#include "core/battle/preview.hpp"
#include "core/output/text.hpp"
#include "tests/share/masks.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr UnitId kFirst{Side::hero, 0};
constexpr UnitId kSecond{Side::enemy, 0};
constexpr int kSpectator = -1;

/// A battle, with a share for a spectator and for each seat.
class Table {
 public:
  explicit Table(const Encounter& encounter, std::uint64_t seed = 1)
      : opening_(must(Battle::start(encounter, seed, Detail::explained))) {
    for (int seat = kSpectator; seat < encounter.seats(); ++seat) {
      const Share& share =
          shares_.try_emplace(seat, opening_, seat == kSpectator ? Viewer{} : Viewer{seat})
              .first->second;
      note(seat, {.tree = share.opening().tree});
    }
  }

  /// Gives each command as its seat's player would, by the ids of its share.
  void run(std::string_view script) {
    for (const Command& asked : must(parse_commands(script))) {
      const Command command = must(shares_.at(asked.hero).resolve(asked));
      const ActionTree tree = must(whole().apply(command, Detail::explained));
      for (auto& [seat, share] : shares_) {
        note(seat, share.follow(command, tree, whole()));
      }
    }
  }

  Battle& whole() { return opening_.battle; }
  [[nodiscard]] const Share& share(int seat) const { return shares_.at(seat); }
  [[nodiscard]] const Battle& seen(int seat) const { return share(seat).battle(); }
  [[nodiscard]] const Share::Step& last(int seat) const { return last_.at(seat); }
  [[nodiscard]] std::string last_text(int seat) const {
    return tree_text(last(seat).tree, seen(seat).snapshot());
  }
  /// All that the viewer has been given so far.
  [[nodiscard]] const std::string& told(int seat) const { return told_.at(seat); }

  [[nodiscard]] std::vector<std::string> cards(int seat, UnitId unit, std::string_view zone) const {
    const Snapshot snapshot = seen(seat).snapshot();
    std::vector<std::string> ids;
    for (const CardId card : snapshot.unit(unit)->zone(zone)) {
      ids.push_back(snapshot.card(card)->definition->id);
    }
    return ids;
  }

 private:
  void note(int seat, Share::Step step) {
    told_[seat] += to_string(step.command) + to_string(to_json(step.tree)) +
                   to_string(seen(seat).seen_state()) + seen(seat).seen_hash() + '\n';
    last_[seat] = std::move(step);
  }

  Opening opening_;
  std::map<int, Share> shares_;
  std::map<int, Share::Step> last_;
  std::map<int, std::string> told_;
};

void expect_same_to_others(const Table& one, const Table& other) {
  EXPECT_NE(one.told(0), other.told(0));
  EXPECT_EQ(one.told(1), other.told(1));
  EXPECT_EQ(one.told(kSpectator), other.told(kSpectator));
}

TEST(Share, AHandIsItsOwnersAndSoIsItsDrawPile) {
  const Table table{laid_out_duel(R"("hand": ["smash", "jab"], "draw_pile": ["guard"])", "")};
  EXPECT_THAT(table.cards(0, kFirst, "hand"), ElementsAre("smash", "jab"));
  EXPECT_THAT(table.cards(0, kFirst, "draw_pile"), ElementsAre("guard"));
  for (const int other : {1, kSpectator}) {
    EXPECT_THAT(table.cards(other, kFirst, "hand"), ElementsAre("?", "?"));
    EXPECT_THAT(table.cards(other, kFirst, "draw_pile"), ElementsAre("?"));
    EXPECT_THAT(table.told(other), Not(HasSubstr("smash")));
  }
  EXPECT_THAT(to_string(Table{table}.whole().seen_state()), Not(HasSubstr("smash")));
}

TEST(Share, ASideSeesWhatIsItsSides) {
  Table table{
      masks_battle("pair", R"({"heroes": [{"hp": 9, "piles": {"hand": ["snare"]}}, {"hp": 9}]})")};
  EXPECT_THAT(table.cards(1, kFirst, "hand"), ElementsAre("?"));
  table.run("play snare");
  EXPECT_THAT(table.cards(1, kFirst, "traps"), ElementsAre("snare"));
  EXPECT_THAT(table.cards(kSpectator, kFirst, "traps"), ElementsAre("?"));
}

TEST(Share, APlayedCardTellsNothingOfWhereItLayOrWhatLayBesideIt) {
  Table one{laid_out_duel(R"("hand": ["jab", "guard", "smash"])", "")};
  Table other{laid_out_duel(R"("hand": ["ember", "ember", "jab"])", "")};
  one.run("play jab; end");
  other.run("play jab; end");
  expect_same_to_others(one, other);
  EXPECT_THAT(one.cards(1, kFirst, "discard_pile"), ElementsAre("jab"));
}

TEST(Share, ACardThatGoesBackIntoHidingCannotBeFollowed) {
  Table one{laid_out_duel(R"("hand": ["jab", "jab", "recall", "guard"])", "")};
  Table other = one;
  one.run("play jab#0; play recall; play jab#0");
  other.run("play jab#0; play recall; play jab#1");
  expect_same_to_others(one, other);
}

TEST(Share, TrapsLookAlikeUntilOneSprings) {
  Table one{laid_out_duel(R"("hand": ["snare", "jab"])", R"("hand": ["jab", "jab"])")};
  Table other{laid_out_duel(R"("hand": ["smash", "ward"])", R"("hand": ["jab", "jab"])")};
  one.run("play snare");
  EXPECT_EQ(to_string(one.last(1).command), "play ?#1");
  one.run("end");
  other.run("play ward; end");
  expect_same_to_others(one, other);

  one.run("hero 1 play jab");
  EXPECT_THAT(one.last_text(kSpectator), HasSubstr("trigger snare"));
  EXPECT_THAT(one.cards(1, kFirst, "discard_pile"), ElementsAre("snare"));
  // One that stays where it is shows while it fires, even if all that it does is to cancel.
  other.run("hero 1 play jab");
  EXPECT_THAT(other.last_text(1), HasSubstr("trigger ward"));
  EXPECT_THAT(other.cards(1, kFirst, "traps"), ElementsAre("?"));
}

TEST(Share, ARevealLastsUntilTheCardMoves) {
  Table table{
      laid_out_duel(R"("hand": ["spy", "boast", "snare"])", R"("hand": ["smash", "snare"])")};
  table.run("play spy");
  EXPECT_THAT(table.cards(0, kSecond, "hand"), UnorderedElementsAre("smash", "snare"));
  EXPECT_THAT(table.cards(kSpectator, kSecond, "hand"), ElementsAre("?", "?"));
  table.run("play boast");
  EXPECT_THAT(table.cards(kSpectator, kFirst, "hand"), ElementsAre("snare"));
  table.run("end; hero 1 play snare");
  EXPECT_THAT(table.cards(0, kSecond, "hand"), ElementsAre("smash"));
  EXPECT_THAT(table.cards(0, kSecond, "traps"), ElementsAre("?"));
}

TEST(Share, APrivateVariableShowsInNoChangeArgumentOrHistory) {
  Table one{laid_out_duel(R"("hand": ["mutter", "jab", "jab"])", R"("hand": ["recount"])"), 1};
  Table other{laid_out_duel(R"("hand": ["mutter", "guard", "jab"])", R"("hand": ["recount"])"), 2};
  one.run("play mutter");
  other.run("play mutter");
  ASSERT_NE(one.whole().snapshot().variables.at("omen"),
            other.whole().snapshot().variables.at("omen"));
  expect_same_to_others(one, other);
  EXPECT_EQ(one.seen(0).snapshot().heroes[0].variable("plot"), 2);
  EXPECT_FALSE(one.seen(0).snapshot().variables.contains("omen"));
}

TEST(Share, AMinionsSecretsAreItsCommanders) {
  Table table{laid_out_duel(R"("hand": ["muster"])", R"("hand": ["charm"])")};
  table.run("play muster");
  EXPECT_EQ(table.seen(0).snapshot().heroes[1].variable("plot"), 3);
  EXPECT_NE(table.seen(0).snapshot().heroes[1].intent, "");
  EXPECT_EQ(table.seen(1).snapshot().heroes[1].variable("plot"), 0);
  EXPECT_EQ(table.seen(1).snapshot().heroes[1].intent, "");
  table.run("end; hero 1 play charm");
  EXPECT_EQ(table.seen(0).snapshot().enemies[1].variable("plot"), 0);
  EXPECT_EQ(table.seen(1).snapshot().enemies[1].variable("plot"), 3);
  // On a side with no seat, nobody is the owner.
  EXPECT_EQ(Table{masks_battle("pair")}.seen(0).snapshot().enemies[1].variable("plot"), 0);
}

TEST(Share, OthersSeeOnlyWhoChoosesAndAChoiceIsAskedWhateverTheHandHolds) {
  Table one{laid_out_duel(R"("hand": ["hone", "jab", "smash"])", R"("hand": ["jab"])")};
  Table other{laid_out_duel(R"("hand": ["hone", "guard", "guard"])", R"("hand": ["jab"])")};
  one.run("play hone");
  other.run("play hone");
  EXPECT_EQ(one.seen(0).choice()->options.size(), 2);
  EXPECT_FALSE(one.seen(0).choice()->can_cancel);
  EXPECT_EQ(one.seen(1).choice()->hero, 0);
  EXPECT_THAT(one.seen(1).choice()->options, IsEmpty());
  one.run("choose 1");
  other.run("choose");
  expect_same_to_others(one, other);
  EXPECT_EQ(one.seen(0).snapshot().cards[2].level, 1);
}

TEST(Share, AChooserSeesItsOptionsOnlyWhileItChooses) {
  Table table{laid_out_duel(R"("hand": ["pickpocket"])", R"("hand": ["smash", "guard"])")};
  table.run("play pickpocket");
  EXPECT_THAT(table.cards(0, kSecond, "hand"), UnorderedElementsAre("smash", "guard"));
  const Choice::Option option = table.seen(0).choice()->options.at(0);
  EXPECT_EQ(table.seen(0).snapshot().card(option.card.value())->definition, option.definition);
  table.run("choose 0");
  EXPECT_THAT(table.cards(0, kFirst, "hand"), ElementsAre("smash"));
  EXPECT_THAT(table.cards(0, kSecond, "hand"), ElementsAre("?"));
  EXPECT_THAT(table.told(kSpectator), Not(HasSubstr("smash")));
}

TEST(Share, APreviewLeavesUnknownWhatHangsOnASecret) {
  const Table table{laid_out_duel(R"("hand": ["tally", "guess", "jab"])", R"("hand": ["smash"])")};
  for (const int card : {0, 1}) {
    const Preview preview = table.seen(0).preview(static_cast<CardId>(card), kSecond);
    EXPECT_THAT(preview.numbers, IsEmpty());
    EXPECT_EQ(preview.unknown.size(), 1);
  }
  EXPECT_EQ(table.seen(0).preview(CardId{2}, kSecond).numbers.at(0).value, 4);
}

TEST(Share, ARefusalNamesNothingHidden) {
  Table table{laid_out_duel(R"("hand": ["gag", "smash"])", R"("hand": ["guard"])")};
  const auto refusal = [&](const char* command) {
    return table.share(1).resolve(must(parse_command(command))).errors().at(0).message;
  };
  EXPECT_EQ(refusal("hero 0 play jab"), "the card 'jab' is not in hand; it holds ?, ?");
  table.run("play gag; end");
  EXPECT_EQ(to_string(table.seen(1).legal_commands(1).at(0)), "hero 1 play guard#2");
  EXPECT_EQ(refusal("hero 1 play guard"), "something that you cannot see forbids it");
}

TEST(Share, ARelicShowsAHiddenIntentOrTheDrawOrder) {
  const Table blind{masks_battle("fog")};
  EXPECT_EQ(blind.seen(0).snapshot().enemies[0].intent, "");
  EXPECT_NE(blind.seen(0).snapshot().enemies[1].intent, "");
  EXPECT_THAT(blind.seen(0).preview_intent({Side::enemy, 0}).numbers, IsEmpty());
  EXPECT_TRUE(rules::forecast_turn(blind.seen(0).match()).incoming.at(rules::kFirstUnit).may_grow);

  Table table{masks_battle("fog", R"({"adjust": {"lens": 1, "prism": 1}})")};
  EXPECT_EQ(table.seen(0).snapshot().enemies[0].intent, table.whole().snapshot().enemies[0].intent);
  const std::vector<CardId> pile = table.seen(0).snapshot().heroes[0].zone("draw_pile");
  ASSERT_EQ(pile.size(), 7);
  table.run("end");
  EXPECT_THAT(table.seen(0).snapshot().heroes[0].zone("hand"),
              testing::ElementsAreArray(pile.rbegin(), pile.rbegin() + 5));
}

TEST(Share, OfABattleWithNoSecretsIsTheBattleAsItsPlayersSeeIt) {
  const Encounter encounter = must(Encounter::link(load_sample(), "sample"));
  EXPECT_FALSE(encounter.has_secrets());
  Table table{encounter};
  table.run("end");
  EXPECT_EQ(table.seen(kSpectator).seen_hash(), table.whole().seen_hash());
  EXPECT_NE(table.seen(0).hash(), table.whole().hash());
}

TEST(Share, CanFollowABattleThatRecordsNoTrees) {
  std::vector<std::string> told;
  for (const std::uint64_t seed : {1U, 2U}) {
    Opening opening = must(Battle::start(masks_battle("masks"), seed, Detail::none));
    Share share{opening, {}};
    ActionTree none = must(opening.battle.apply({}, Detail::none));
    const Share::Step step = share.follow({}, std::move(none), opening.battle);
    Snapshot shown = share.opening().before;
    std::ranges::for_each(step.tree.changes, [&](const Change& each) { shown.apply(each); });
    EXPECT_TRUE(shown == share.battle().snapshot());
    told.push_back(to_string(to_json(share.battle(), "")["enemies"]));
  }
  EXPECT_EQ(told[0], told[1]);
}

TEST(Resample, DealsHiddenCardsEvenlyFromWhatIsLeftOfTheLists) {
  Table table{laid_out_duel(R"("hand": ["jab", "snare", "guard"], "draw_pile": ["smash"])", "")};
  table.run("play jab; play snare");
  std::map<std::string, int> in_hand;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Battle guess = table.whole();
    guess.resample(seed, {1});
    const Snapshot snapshot = guess.snapshot();
    ++in_hand[snapshot.card(snapshot.heroes[0].zone("hand").at(0))->definition->id];
    ASSERT_EQ(snapshot.card(snapshot.heroes[0].zone("traps").at(0))->definition->id, "snare");
  }
  // Five standard deviations.
  EXPECT_NEAR(in_hand["guard"], 200, 50);
  EXPECT_EQ(in_hand["guard"] + in_hand["smash"], 400);
}

TEST(Resample, LeavesABotNothingToPeekAt) {
  constexpr const char* kOwn = R"("hand": ["smash", "guard", "tally", "pickpocket"])";
  Table one{laid_out_duel(R"("hand": ["snare", "ward", "jab"])", kOwn)};
  Table other = one;
  one.run("play snare; end");
  other.run("play ward; end");
  for (const BotKind kind : {BotKind::greedy, BotKind::learned, BotKind::search}) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      EXPECT_EQ(
          (Bot{{.kind = kind, .playouts = 8, .training = 300}, seed}.decide(one.whole(), 1)),
          (Bot{{.kind = kind, .playouts = 8, .training = 300}, seed}.decide(other.whole(), 1)));
    }
  }
  one.whole().resample(5, {1});
  other.whole().resample(5, {1});
  EXPECT_EQ(one.whole().hash(), other.whole().hash());
}

TEST(Resample, HoldsWhenAWaitingCommandIsResumed) {
  Table one{laid_out_duel(R"("hand": ["snare", "ward", "jab"])", R"("hand": ["hone", "jab"])")};
  Table other = one;
  one.run("play snare; end; hero 1 play hone");
  other.run("play ward; end; hero 1 play hone");
  for (Table* table : {&one, &other}) {
    table->whole().resample(5, {1});
    table->whole().resample(6);
    must(table->whole().apply(must(parse_command("hero 1 choose 0"))));
  }
  EXPECT_EQ(one.whole().hash(), other.whole().hash());
}

TEST(Resample, GuessesAnAnswerThatTheViewerDidNotSee) {
  Table one{laid_out_duel(R"("hand": ["morra"])", "")};
  Table other = one;
  one.run("play morra; choose 0");
  other.run("play morra; choose 2");
  expect_same_to_others(one, other);
  const auto hp_after_guess = [](Battle guess, std::uint64_t seed) {
    guess.resample(seed, {1});
    must(guess.apply(must(parse_command("hero 1 choose 1"))));
    return guess.snapshot().enemies[0].hp;
  };
  std::set<int> outcomes;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(hp_after_guess(one.whole(), seed), hp_after_guess(other.whole(), seed));
    outcomes.insert(hp_after_guess(one.whole(), seed));
  }
  EXPECT_THAT(outcomes, ElementsAre(17, 19, 20));
}

TEST(Share, RunShowsAllUnlessItHasAViewer) {
  const auto run = [](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"run", "masks", "--pack", kMasksPack, "--json"});
    return run_cardtree(flags);
  };
  EXPECT_THAT(run({}).out, Not(HasSubstr("std:?")));
  const Finished watched = run({"--viewer", "spectator", "--seed", "1"});
  EXPECT_THAT(watched.out, HasSubstr("std:?"));
  EXPECT_EQ(watched.out, run({"--viewer", "spectator", "--seed", "2"}).out);
  EXPECT_THAT(run({"--viewer", "2"}).err, HasSubstr("its seats are 0 to 1"));
  EXPECT_EQ(run({"--viewer", "-1"}).status, 2);
}

std::string faults_of_secrets(const std::string& sections) {
  const ScratchFolder folder;
  const std::filesystem::path pack =
      folder.write("p/pack.json", R"({"pack": {"id": "p", "format": 1}, )" + sections + "}")
          .parent_path();
  return to_string(Content::load({&pack, 1}, {.data_folder = CARDTREE_DATA_DIR}).errors());
}

TEST(VisibleTo, SlipsAreErrors) {
  EXPECT_THAT(faults_of_secrets(R"("relics": {"r": {"sees": {"hnad": "enemies"}}})"),
              HasSubstr("'hand'"));
  EXPECT_THAT(faults_of_secrets(R"("relics": {"r": {"sees": {"hand": "enemy"}}})"),
              HasSubstr("enemies"));
  EXPECT_THAT(faults_of_secrets(R"("statuses": {"s": {"visible_to": {"hand.order": "owner"}}})"),
              HasSubstr("the order of 'hand' is no secret of its own"));
  EXPECT_THAT(faults_of_secrets(R"("variables": {"v": {"on": "battle", "visible_to": "owner"}})"),
              HasSubstr("has no owner"));
}

TEST(VisibleTo, HasWordsInEachLanguage) {
  const auto text = [](const char* language, Section section, const char* id) {
    return to_string(
        Writer{masks_content(), language}.describe(*masks_content().find(section, id)));
  };
  EXPECT_EQ(text("en", Section::cards, "boast"), "Reveal all cards in your hand.");
  EXPECT_EQ(text("en", Section::cards, "spy"), "Look at all cards in the target's hand.");
  EXPECT_EQ(text("en", Section::relics, "lens"), "You see each enemy's intent.");
  EXPECT_EQ(text("en", Section::statuses, "veiled"), "Nobody sees this unit's intent.");
  EXPECT_EQ((Writer{masks_content(), "ko"}.name(hidden_card())), "숨겨진 카드");
  EXPECT_EQ(text("ko", Section::cards, "boast"), "손의 모든 카드를 공개합니다.");
  EXPECT_EQ(text("ko", Section::relics, "prism"), "자신의 뽑을 더미 순서를 볼 수 있습니다.");
}

}  // namespace
}  // namespace cardtree::test
