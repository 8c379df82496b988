#include "cardtree/bot.hpp"
#include "tests/c_api/host.hpp"

namespace cardtree::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

Json caption_of(const Json& captions, std::string_view kind) {
  for (const Json& caption : captions.items()) {
    if (caption["kind"].text() == kind) {
      return caption;
    }
  }
  return {};
}

TEST(CBattle, GivesTheStatesTreesAndCommandsOfCpp) {
  const auto battle = HostBattle::start(sample_content(), "sample", UINT64_MAX);
  Battle twin =
      must(Battle::start(must(Encounter::link(load_sample(), "sample")), UINT64_MAX)).battle;
  for (int step = 0; step < 8; ++step) {
    Json state = battle.state();
    EXPECT_EQ(state["step"].integer(), step);
    for (const char* side : {"heroes", "enemies"}) {
      for (Json& unit : state.find(side)->items()) {
        for (const char* added : {"unit", "full_id", "copies"}) {
          unit.erase(added);
        }
      }
    }
    for (const char* added : {"step", "cards", "seat_units", "next_seat"}) {
      state.erase(added);
    }
    ASSERT_EQ(to_string(state), to_string(to_json(twin, twin.hash())));

    std::vector<std::string> legal;
    for (const Command& command : twin.legal_commands(0)) {
      legal.push_back(to_string(command));
    }
    ASSERT_EQ(battle.legal(0), legal);
    ASSERT_EQ(to_string(battle.tree_of(legal.front(), 0)),
              to_string(to_json(must(twin.apply(twin.legal_commands(0).front())))));
  }
}

TEST(CBattle, NumbersTheCardsOfEachZone) {
  const Rig rig;
  const Json state = rig.battle.state(0);
  const Json& hero = state["heroes"].items().at(0);
  EXPECT_EQ(hero["unit"].text(), "hero 0");
  EXPECT_EQ(state["enemies"].items().at(1)["full_id"].text(), "rig:post");
  EXPECT_EQ(state["next_seat"].integer(), 0);
  EXPECT_THAT(strings_in(state["seat_units"]), ElementsAre("hero 0"));
  const auto first = hero["copies"]["hand"].items().at(0).integer().value();
  EXPECT_EQ(to_string(state["cards"].items().at(first)),
            R"({"id":"jab","full_id":"rig:jab","section":"cards","type":"attack","owner":"hero 0",)"
            R"("zone":"hand","level":0,"keywords":[],"variables":{}})");
}

TEST(CBattle, TellsBadTextFromARefusalFromAFaultAndChangesNothing) {
  const Rig rig;
  const std::string before = rig.battle.hash();
  EXPECT_THAT(rig.battle.attempt("dance"),
              fails_with(CARDTREE_BAD_INPUT, "cannot read the command"));
  EXPECT_THAT(rig.battle.attempt(""), fails_with(CARDTREE_BAD_INPUT, "cannot read the command"));
  EXPECT_THAT(rig.battle.attempt("end; end"),
              fails_with(CARDTREE_BAD_INPUT, "cannot read the command"));
  EXPECT_THAT(rig.battle.attempt("play costly 0"), fails_with(CARDTREE_REFUSED, "energy"));
  for (const char* command :
       {"play jab 7", "play jab#999 0", "seat 5 end", "choose 0", "go", "cancel"}) {
    EXPECT_EQ(rig.battle.attempt(command), CARDTREE_REFUSED) << command;
    EXPECT_EQ(rig.battle.attempt(command, 0), CARDTREE_REFUSED) << command;
  }
  EXPECT_THAT(rig.battle.attempt("play broken"), fails_with(CARDTREE_FAULT, "pack.json:14:"));
  EXPECT_EQ(rig.battle.hash(), before);
  EXPECT_EQ(rig.battle.state()["step"].integer(), 0);
}

TEST(CBattle, PreviewsACardAsItIsAimed) {
  const Rig rig;
  const std::string jab = rig.battle.play("jab");
  rig.battle.apply(R"(sandbox {"apply": "vulnerable", "to": "enemies.last"})");
  const Json held = rig.battle.preview(jab, 0);
  EXPECT_EQ(held["name"].text(), "Jab");
  EXPECT_EQ(held["cost"].integer(), 1);
  EXPECT_EQ(held["text"].text(), "Deal 4 damage.");
  EXPECT_THAT(strings_in(held["next_targets"]), ElementsAre("enemy 0", "enemy 1"));
  EXPECT_TRUE(held["refusal"].is_null());

  const Json aimed = rig.battle.preview(jab + " enemy 1", 0);
  EXPECT_EQ(
      to_string(aimed["numbers"]),
      R"([{"action":"attack","name":"amount","base":4,"value":6,"times":1,"by_chance":false}])");
  EXPECT_EQ(to_string(aimed["spans"].items().at(1)), R"({"kind":"raised","text":"6"})");
  EXPECT_THAT(strings_in(aimed["targets"]), ElementsAre("enemy 1"));
  EXPECT_TRUE(aimed["next_targets"].items().empty());

  EXPECT_THAT(rig.battle.preview(rig.battle.play("costly"))["refusal"].text(),
              testing::HasSubstr("energy"));
  const Json rolled = rig.battle.preview(rig.battle.play("gamble") + " 0");
  EXPECT_TRUE(rolled["numbers"].items().at(0)["value"].is_null());
}

TEST(CBattle, RefusesAPreviewOfWhatIsNotThere) {
  const Rig rig;
  const auto preview = [&](const std::string& play) {
    return status_of<const char>(cardtree_battle_preview, rig.battle.get(), 0, play.c_str(),
                                 nullptr);
  };
  EXPECT_THAT(preview("end"), fails_with(CARDTREE_BAD_INPUT, "names its copy"));
  EXPECT_THAT(preview("play jab"), fails_with(CARDTREE_BAD_INPUT, "names its copy"));
  EXPECT_THAT(preview("play jab#999"), fails_with(CARDTREE_REFUSED, "no jab#999 in sight"));
  for (const char* target : {" enemy 9", " tile:19,19", " card:999", " enemy 0 enemy 1"}) {
    EXPECT_THAT(preview(rig.battle.play("jab") + target),
                fails_with(CARDTREE_REFUSED, "cannot be aimed"));
  }
}

TEST(CBattle, CaptionsNameUnitsAndIntents) {
  const Rig rig;
  const Json captions = rig.battle.captions(0);
  const Json intent = caption_of(captions, "intent");
  EXPECT_EQ(intent["amount"].text(), "3");
  EXPECT_THAT(strings_in(intent["kinds"]), ElementsAre("attack"));
  EXPECT_THAT(strings_in(intent["icons"]), ElementsAre("intent_attack"));
  EXPECT_EQ(caption_of(captions, "hand")["full_id"].text(), "rig:jab");
  EXPECT_EQ(captions.items().back()["name"].text(), "Post 2");
}

TEST(CBattle, ACopyGoesOnByItself) {
  const auto battle = HostBattle::start(sample_content(), "sample");
  battle.apply("play slash 0", 0);
  const auto copy = battle.copy();
  const std::string before = battle.hash();
  copy.apply("end", 0);
  EXPECT_EQ(battle.hash(), before);
  battle.apply("end");
  EXPECT_EQ(battle.hash(), copy.hash());
  EXPECT_EQ(battle.save(), copy.save());
}

TEST(CBattle, TakesOverridesOrAWholeSetUp) {
  const auto own =
      HostBattle::start(sample_content(), "", 0,
                        R"({"heroes": [{"hp": 3, "deck": ["slash"]}], "enemies": ["drip"]})");
  EXPECT_EQ(own.number("heroes", 0, "hp"), 3);
  for (const int enemies : {1, 2, 1}) {
    const char* overrides = enemies == 1 ? R"({"enemies": ["drip"]})" : nullptr;
    EXPECT_EQ(HostBattle::start(sample_content(), "sample", 0, overrides)
                  .state()["enemies"]
                  .items()
                  .size(),
              enemies);
  }
  const auto start = [](const char* id, const char* overrides) {
    return status_of<cardtree_battle>(cardtree_battle_start, sample_content(), id, overrides, 0);
  };
  EXPECT_THAT(start("sampel", nullptr), fails_with(CARDTREE_BAD_INPUT, "mean 'sample'"));
  EXPECT_THAT(start("sample", "{\"heroes\""), fails_with(CARDTREE_BAD_INPUT, "<overrides>:1:"));
  EXPECT_THAT(start("sample", R"({"enemys": []})"), fails_with(CARDTREE_BAD_INPUT, "enemys"));
  EXPECT_EQ(start("sample", "[1]"), CARDTREE_BAD_INPUT);
  EXPECT_EQ(start("", nullptr), CARDTREE_BAD_INPUT);
}

/// Each legal play can be previewed and has no refusal, and each option of a choice has a caption.
void expect_words_for_each_command(const HostBattle& battle, int seat) {
  for (const std::string& command : battle.legal(seat)) {
    if (command.find('#') != std::string::npos) {
      ASSERT_TRUE(battle.preview(command, seat)["refusal"].is_null()) << command;
    }
  }
  const auto is_option = [](const Json& caption) { return caption["kind"].text() == "option"; };
  ASSERT_EQ(std::ranges::count_if(battle.captions(seat, "ko").items(), is_option),
            std::ssize(battle.state(seat)["choice"]["options"].items()));
}

class CGame : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(CGame, IsPlayedSeatBySeatShownSavedAndLoaded) {
  const auto content = content_in(GetParam().first);
  const auto battle = HostBattle::start(content.get(), GetParam().second, 5);
  const auto animator = battle.animator(0);
  const auto bot = made<cardtree_bot>(cardtree_bot_new, "greedy", nullptr, 5);
  for (int step = 0; step < 40 && !battle.state()["next_seat"].is_null(); ++step) {
    const int seat = static_cast<int>(battle.state()["next_seat"].integer().value());
    ASSERT_NO_FATAL_FAILURE(expect_words_for_each_command(battle, seat));
    const std::string command = decision(bot.get(), battle, seat);
    battle.apply(command, seat);
    while (animator.advance(400)->trees_ended < step + 2) {
      ASSERT_GT(animator.draw()->sprite_count, 0);
    }
    const Json shown = animator.shown();
    const Json state = battle.state(0);
    for (const char* key : {"turn", "heroes", "enemies", "variables", "cards"}) {
      ASSERT_EQ(to_string(shown[key]), to_string(state[key])) << command;
    }
  }
  const auto loaded = HostBattle::load(content.get(), battle.save());
  EXPECT_EQ(loaded.hash(), battle.hash());
  EXPECT_EQ(to_string(loaded.captions(0, "ko")), to_string(battle.captions(0, "ko")));
}

INSTANTIATE_TEST_SUITE_P(Samples, CGame,
                         testing::Values(std::pair{"", "last_light"},
                                         std::pair{"data/duel", "duel"},
                                         std::pair{"data/siege", "siege"}));

TEST(CBot, PlaysAsInCpp) {
  const Encounter encounter = must(Encounter::link(load_sample(), "sample"));
  for (const BotKind kind : {BotKind::random, BotKind::greedy, BotKind::learned, BotKind::search}) {
    const std::string name{to_string(kind)};
    const auto bot =
        made<cardtree_bot>(cardtree_bot_new, name.c_str(),
                           R"({"playouts": 5, "training": 200, "training_seed": "9"})", 4);
    Bot twin_bot{{.kind = kind, .playouts = 5, .training = 200, .training_seed = 9}, 4};
    Battle twin = must(Battle::start(encounter, 4)).battle;
    const auto battle = HostBattle::start(sample_content(), "sample", 4);
    while (const std::optional<Command> command = twin_bot.next(twin)) {
      ASSERT_EQ(decision(bot.get(), battle, kWhole), to_string(*command)) << name;
      must(twin.apply(*command));
      battle.apply(to_string(*command));
    }
    EXPECT_EQ(decision(bot.get(), battle, kWhole), "");
    EXPECT_EQ(decision(bot.get(), battle, 0), "");
  }
}

TEST(CBot, SpeaksOnlyForASeatThatCanAct) {
  const auto bot = made<cardtree_bot>(cardtree_bot_new, "random", R"({"enemy_bot": "greedy"})", 0);
  const auto pair =
      HostBattle::start(sample_content(), "sample", 0, R"({"heroes": ["tallow", "tallow"]})");
  EXPECT_THAT(pair.legal(1), Contains(decision(bot.get(), pair, 1)));
  EXPECT_EQ(decision(bot.get(), pair, CARDTREE_SPECTATOR), "");
  pair.apply("end", 1);
  EXPECT_EQ(decision(bot.get(), pair, 1), "");
}

TEST(CBot, RefusesWrongOptions) {
  const auto make = [](const char* kind, const char* options) {
    return status_of<cardtree_bot>(cardtree_bot_new, kind, options, 0);
  };
  EXPECT_THAT(make("clever", nullptr), fails_with(CARDTREE_BAD_INPUT, "unknown bot 'clever'"));
  EXPECT_THAT(make("search", R"({"playout": 1})"),
              fails_with(CARDTREE_BAD_INPUT, "mean 'playouts'"));
  EXPECT_THAT(make("search", R"({"playouts": 0})"), fails_with(CARDTREE_BAD_INPUT, "from 1 to"));
  EXPECT_THAT(make("search", R"({"training": -1})"), fails_with(CARDTREE_BAD_INPUT, "from 0 to"));
  EXPECT_THAT(make("search", R"({"training_seed": -1})"), fails_with(CARDTREE_BAD_INPUT, "a seed"));
  EXPECT_THAT(make("search", R"({"enemy_bot": "x"})"),
              fails_with(CARDTREE_BAD_INPUT, "unknown bot"));
  EXPECT_EQ(make("search", "7"), CARDTREE_BAD_INPUT);
}

}  // namespace
}  // namespace cardtree::test
