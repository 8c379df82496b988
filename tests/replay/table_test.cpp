#include <gmock/gmock.h>

#include "core/session/local_table.hpp"
#include "core/session/replay_table.hpp"
#include "core/session/saves.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

/// Follows a table's news as a screen does.
struct Screen {
  Snapshot shown{};
  std::vector<std::string> messages{};

  Screen& follow(Table& table) {
    while (const std::optional<Table::News> news = table.poll()) {
      if (const auto* reset = std::get_if<Table::Reset>(&*news)) {
        shown = reset->snapshot;
      } else if (const auto* played = std::get_if<Table::Played>(&*news)) {
        for (const Change& change : played->tree.changes) {
          shown.apply(change);
        }
      } else if (const auto* refused = std::get_if<Table::Refused>(&*news)) {
        messages.push_back(refused->reason);
      } else {
        messages.push_back(std::get<Table::Notice>(*news).text);
      }
    }
    return *this;
  }
};

void ask(Table& table, std::string_view script) {
  for (const Command& command : must(parse_commands(script))) {
    table.request(command);
  }
}

std::string hash_of(const LocalTable& table) { return table.recording().battle().hash(); }

TEST(LocalTable, ItsNewsLeadsToTheRealState) {
  LocalTable table{Yard{}.record("drill")};
  ask(table, "play jab 0; play jab 0; play duck");
  table.undo();
  ask(table, "end");
  const Screen screen = Screen{}.follow(table);
  EXPECT_EQ(screen.shown, table.recording().battle().snapshot());
  EXPECT_THAT(screen.messages, testing::ElementsAre(HasSubstr("jab")));
}

TEST(LocalTable, WhatItShowsHoldsNoSecrets) {
  const LocalTable table{Yard{}.record("geese")};
  EXPECT_EQ(table.seen().seen_hash(), table.recording().battle().seen_hash());
  EXPECT_NE(table.seen().hash(), hash_of(table));
}

TEST(Undo, PlayAUndoPlayBAndTheExportReachesTheLiveHash) {
  const Yard yard;
  LocalTable table{yard.record("drill")};
  ask(table, "play jab 0");
  table.undo();
  ask(table, "play duck");
  const auto first = must(write_bug_report(table.recording(), yard.path("reports")));
  const Replay replay = must(read_replay(first));

  EXPECT_EQ(replay.steps.size(), 2);
  EXPECT_EQ(must(Recording::resume(replay, must(stored_content(replay)))).battle().hash(),
            hash_of(table));
  EXPECT_NE(must(write_bug_report(table.recording(), yard.path("reports"))), first);
}

TEST(Undo, ARandomAttackHitsTheSameTargetsAfterAnUndoOrAReload) {
  const Yard yard;
  LocalTable table{yard.record("drill"), {.save_file = yard.path("save.json"), .free_undo = true}};
  Recording reloaded = must(load_save(yard.path("save.json"), yard.content())).recording;
  ask(table, "play hail");
  const std::vector<std::string> hits = table.recording().steps().back().changes;

  table.undo();
  ASSERT_EQ(table.recording().commands(), 0);
  ask(table, "play hail");
  give(reloaded, "play hail");
  EXPECT_EQ(table.recording().steps().back().changes, hits);
  EXPECT_EQ(reloaded.steps().back().changes, hits);
  EXPECT_NE(yard.record("drill", "play hail", 2).steps().back().changes, hits);
}

TEST(Undo, CancellingAChoiceAfterItsCostWasPaidBringsTheEarlierHashBack) {
  Recording recording = Yard{}.record("drill", "play jab 0");
  const std::string before = recording.battle().hash();
  give(recording, "play sift");
  ASSERT_EQ(recording.battle().snapshot().heroes[0].variable("energy"), 1);
  give(recording, "cancel");
  EXPECT_EQ(recording.battle().hash(), before);
  must(verify(recording.replay()));
}

TEST(Undo, PastADrawIsRefusedInPlayAndAllowedInTheWorkbench) {
  LocalTable table{Yard{}.record("geese")};
  const std::string start = hash_of(table);
  ask(table, R"(end; sandbox {"block": 1})");
  table.undo();
  EXPECT_FALSE(table.can_undo());
  table.undo();
  EXPECT_EQ(table.recording().commands(), 1);
  EXPECT_THAT(Screen{}.follow(table).messages, testing::ElementsAre(HasSubstr("cannot be undone")));

  table.set_free_undo(true);
  table.undo();
  EXPECT_EQ(hash_of(table), start);
}

TEST(Continue, GoesOnInsideAChoiceWithItsProgress) {
  const Yard yard;
  const Json progress = Json::object({{"floor", 3}});
  LocalTable table{yard.record("drill"),
                   {.save_file = yard.path("save.json"), .progress = progress}};
  ask(table, "play sift");

  Save save = must(load_save(yard.path("save.json"), yard.content()));
  EXPECT_EQ(save.progress, progress);
  LocalTable resumed{std::move(save.recording)};
  ASSERT_TRUE(resumed.seen().choice());
  ask(table, "choose 2");
  ask(resumed, "choose 2");
  EXPECT_EQ(hash_of(resumed), hash_of(table));
  EXPECT_EQ(Screen{}.follow(resumed).shown, resumed.recording().battle().snapshot());
}

TEST(Continue, UsesTodaysContentUnlessItsRulesHaveChanged) {
  const Yard yard;
  const auto file = yard.replay_file("play duck");
  const Content today = yard.content();
  EXPECT_EQ(&must(load_save(file, today)).recording.battle().encounter().content().data(),
            &today.data());

  yard.edit(R"("attack": 6)", R"("attack": 20)");
  Recording recording = must(load_save(file, yard.content())).recording;
  give(recording, "play jab 0");
  EXPECT_EQ(recording.battle().snapshot().enemies[0].hp, 32);
}

TEST(Autosave, AFailureIsToldOnceAndTheBattleGoesOn) {
  const Yard yard;
  LocalTable table{yard.record("drill"), {.save_file = yard.path("absent/save.json")}};
  ask(table, "play jab 0; end");
  EXPECT_EQ(table.recording().commands(), 2);
  EXPECT_THAT(Screen{}.follow(table).messages, testing::ElementsAre(HasSubstr("absent/save.json")));
}

TEST(ApplyDurably, TakesBackACommandThatCannotBeWritten) {
  const Yard yard;
  Recording recording = yard.record("drill");
  must(apply_durably(recording, must(parse_command("play jab 0")), yard.path("log.json")));
  EXPECT_FALSE(apply_durably(recording, Command{}, yard.path("absent/log.json")));
  EXPECT_EQ(recording.battle().hash(), must(read_replay(yard.path("log.json"))).steps.back().hash);
}

TEST(ReplayTable, PlaysStepsBackAndTakesNoCommands) {
  const Recording recording = Yard{}.record("geese", "end; end; end");
  ReplayTable table{recording};
  Screen screen;
  table.advance();
  const Snapshot after_one = screen.follow(table).shown;
  table.advance();
  table.undo();
  table.request(Command{});
  EXPECT_EQ(screen.follow(table).shown, after_one);
  EXPECT_EQ(screen.messages.size(), 1);
  while (table.advance()) {
  }
  EXPECT_EQ(screen.follow(table).shown, recording.battle().snapshot());
}

}  // namespace
}  // namespace cardtree::test
