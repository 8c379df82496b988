#include <fmt/core.h>

#include "tests/c_api/host.hpp"

namespace cardtree::test {
namespace {

cardtree_content* masks() {
  static const auto content = content_in("tests/share/pack");
  return content.get();
}

/// A duel in which seat 1 holds these cards, and nothing is drawn.
HostBattle duel_against(std::string_view hand, std::uint64_t seed) {
  const std::string overrides = fmt::format(
      R"({{"triggers": [], "heroes": [{{{0}, "piles": {{"hand": ["jab", "tally", "guard"]}}}}],
           "enemies": [{{{0}, "commanded": true, "piles": {{"hand": [{1}]}}}}]}})",
      R"("hp": 20, "modifiers": [{"on": "draw_per_turn", "set": 0}],
         "replacements": [{"on": "clear_hand", "effects": []}])",
      hand);
  return HostBattle::start(masks(), "masks", seed, overrides.c_str());
}

/// Every answer that the API has for a viewer, from the start of the battle to now.
std::string all_told_to(const HostBattle& battle, int viewer) {
  const Json state = battle.state(viewer);
  std::string told = to_string(state) + to_string(battle.captions(viewer));
  for (const std::string& command : battle.legal(viewer)) {
    told += command;
  }
  for (std::size_t copy = 0; copy < state["cards"].items().size(); ++copy) {
    for (const char* card : {"jab", "tally", "smash", "snare", "ward", "guard"}) {
      const std::string play = fmt::format("play {}#{}", card, copy);
      for (const std::string& aimed : {play, play + " enemy 0"}) {
        const char* preview = nullptr;
        cardtree_battle_preview(battle.get(), viewer, aimed.c_str(), nullptr, &preview);
        told +=
            preview != nullptr ? Owned<const char>{preview}.get() : std::string{cardtree_error()};
      }
    }
  }
  const auto bot = made<cardtree_bot>(cardtree_bot_new, "greedy", nullptr, 1);
  told += decision(bot.get(), battle, viewer);

  const auto animator = battle.animator(viewer);
  for (bool is_busy = true; is_busy;) {
    const HostTick tick = animator.advance(200);
    is_busy = tick->trees_ended < tick->trees;
    for (const cardtree_marker* marker : tick.markers()) {
      told += fmt::format("{} {} {}", marker->at_ms, marker->end_ms, marker->json);
    }
    for (const cardtree_sound* sound : std::span{tick->sounds, tick->sounds + tick->sound_count}) {
      told += fmt::format("{} {}", sound->file, sound->pitch);
    }
    const auto list = animator.draw();
    for (const auto* sprite : std::span{list->sprites, list->sprites + list->sprite_count}) {
      told += fmt::format("{} {}", sprite->texture, sprite->corners[0].x);
    }
    for (const auto* text : std::span{list->texts, list->texts + list->text_count}) {
      told += text->text;
    }
    told += to_string(animator.shown());
  }
  for (int tree = 0; tree <= state["step"].integer(); ++tree) {
    told += to_string(animator.tree(tree));
  }
  return told;
}

TEST(CSecrets, BattlesThatDifferOnlyInSecretsTellAViewerTheSame) {
  const auto one = duel_against(R"("snare", "smash", "jab")", 1);
  const auto other = duel_against(R"("guard", "guard", "ward")", 2);
  ASSERT_EQ(to_string(one.tree_of("end", 0)), to_string(other.tree_of("end", 0)));
  one.apply("play snare", 1);
  other.apply("play ward", 1);
  one.apply("end", 1);
  other.apply("end", 1);
  for (const int viewer : {0, int{CARDTREE_SPECTATOR}}) {
    EXPECT_TRUE(all_told_to(one, viewer) == all_told_to(other, viewer)) << viewer;
  }
  for (const int viewer : {1, kWhole}) {
    EXPECT_FALSE(all_told_to(one, viewer) == all_told_to(other, viewer)) << viewer;
  }
}

TEST(CSecrets, ASeatLearnsNothingOfTheDrawsToCome) {
  constexpr const char* kNoDraw =
      R"({"enemies": [{"hp": 9}], "heroes": [{"hp": 9, "modifiers": [{"on": "draw_per_turn", "set": 0}],
          "deck": ["slash", "kindle", "brand", "flare_up"]}]})";
  const auto one = HostBattle::start(sample_content(), "", 1, kNoDraw);
  const auto other = HostBattle::start(sample_content(), "", 2, kNoDraw);
  ASSERT_NE(one.hash(), other.hash());
  EXPECT_TRUE(all_told_to(one, 0) == all_told_to(other, 0));
}

TEST(CSecrets, ASeatSpeaksOnlyForItself) {
  const auto duel = duel_against(R"("jab")", 0);
  EXPECT_THAT(duel.attempt("seat 0 end", 1),
              fails_with(CARDTREE_REFUSED, "may not speak for seat 0"));
  EXPECT_THAT(duel.attempt("hero 1 end", 0),
              fails_with(CARDTREE_REFUSED, "may not speak for seat 1"));
  EXPECT_THAT(duel.attempt("end", CARDTREE_SPECTATOR), fails_with(CARDTREE_REFUSED, "a spectator"));
  EXPECT_THAT(duel.attempt(R"(sandbox {"reveal": "enemies.first.hand"})", 0),
              fails_with(CARDTREE_REFUSED, "sandbox"));
  EXPECT_EQ(duel.attempt("end", 1), CARDTREE_REFUSED);
  EXPECT_TRUE(duel.legal(1).empty());
  EXPECT_TRUE(duel.legal(CARDTREE_SPECTATOR).empty());
  duel.apply("end", 0);
  duel.apply(duel.legal(1).front(), 1);
  EXPECT_EQ(duel.number("heroes", 0, "hp"), 16);
}

TEST(CSecrets, ASeatIsNotToldTheHiddenRuleThatForbidsOrFaults) {
  const auto duel = duel_against(R"("gag")", 0);
  duel.apply("end", 0);
  duel.apply("play gag", 1);
  duel.apply("end", 1);
  EXPECT_TRUE(duel.preview(duel.play("guard", 0), 0)["refusal"].is_null());
  EXPECT_EQ(duel.attempt("play guard", 0), CARDTREE_REFUSED);
  EXPECT_STREQ(cardtree_error(), "something that you cannot see forbids it");

  const Rig rig;
  EXPECT_EQ(rig.battle.attempt("play broken", 0), CARDTREE_FAULT);
  EXPECT_STREQ(cardtree_error(),
               "the rules faulted, and nothing changed; only CARDTREE_WHOLE_BATTLE is told why");
}

TEST(CSecrets, BotsPlayEachSeatByItsOwnNumbers) {
  const auto bot = made<cardtree_bot>(cardtree_bot_new, "random", nullptr, 3);
  const auto duel = HostBattle::start(masks(), "masks", 3);
  int choices = 0;
  for (int step = 0; step < 60 && !duel.state()["next_seat"].is_null(); ++step) {
    const int seat = static_cast<int>(duel.state()["next_seat"].integer().value());
    if (duel.state().find("choice") != nullptr) {
      ++choices;
      EXPECT_TRUE(duel.state(1 - seat)["choice"]["options"].items().empty());
      EXPECT_EQ(decision(bot.get(), duel, 1 - seat), "");
    }
    if (duel.attempt(decision(bot.get(), duel, seat), seat) != CARDTREE_OK) {
      ASSERT_STREQ(cardtree_error(), "something that you cannot see forbids it");
      duel.apply("end", seat);
    }
  }
  EXPECT_GT(choices, 0);
  EXPECT_EQ(to_string(HostBattle::load(masks(), duel.save()).state(1)), to_string(duel.state(1)));
}

}  // namespace
}  // namespace cardtree::test
