#include <gmock/gmock.h>

#include "core/session/local_session.hpp"
#include "core/session/replay_session.hpp"
#include "core/session/saves.hpp"
#include "tests/replay/yard.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

/// Follows a session's updates as a screen does.
struct Screen {
  Snapshot shown{};
  std::vector<std::string> messages{};

  Screen& follow(Session& session) {
    while (const std::optional<Session::Update> updates = session.poll()) {
      if (const auto* reset = std::get_if<Session::Reset>(&*updates)) {
        shown = reset->snapshot;
      } else if (const auto* played = std::get_if<Session::Played>(&*updates)) {
        for (const Change& change : played->tree.changes) {
          shown.apply(change);
        }
      } else if (const auto* refused = std::get_if<Session::Refused>(&*updates)) {
        messages.push_back(refused->reason);
      } else {
        messages.push_back(std::get<Session::Notice>(*updates).text);
      }
    }
    return *this;
  }
};

void ask(Session& session, std::string_view script) {
  for (const Command& command : must(parse_commands(script))) {
    session.request(command);
  }
}

std::string hash_of(const LocalSession& session) { return session.recording().battle().hash(); }

TEST(LocalSession, ItsNewsLeadsToTheRealState) {
  LocalSession session{Yard{}.record("drill")};
  ask(session, "play jab 0; play jab 0; play duck");
  session.undo();
  ask(session, "end");
  const Screen screen = Screen{}.follow(session);
  EXPECT_EQ(screen.shown, session.recording().battle().snapshot());
  EXPECT_THAT(screen.messages, testing::ElementsAre(HasSubstr("jab")));
}

TEST(LocalSession, WhatItShowsHoldsNoSecrets) {
  const LocalSession session{Yard{}.record("geese")};
  EXPECT_EQ(session.seen().seen_hash(), session.recording().battle().seen_hash());
  EXPECT_NE(session.seen().hash(), hash_of(session));
}

TEST(Undo, PlayAUndoPlayBAndTheExportReachesTheLiveHash) {
  const Yard yard;
  LocalSession session{yard.record("drill")};
  ask(session, "play jab 0");
  session.undo();
  ask(session, "play duck");
  const auto first = must(write_bug_report(session.recording(), yard.path("reports")));
  const Replay replay = must(read_replay(first));

  EXPECT_EQ(replay.steps.size(), 2);
  EXPECT_EQ(must(Recording::resume(replay, must(stored_content(replay)))).battle().hash(),
            hash_of(session));
  EXPECT_NE(must(write_bug_report(session.recording(), yard.path("reports"))), first);
}

TEST(Undo, ARandomAttackHitsTheSameTargetsAfterAnUndoOrAReload) {
  const Yard yard;
  LocalSession session{yard.record("drill"),
                       {.save_file = yard.path("save.json"), .free_undo = true}};
  Recording reloaded = must(load_save(yard.path("save.json"), yard.content())).recording;
  ask(session, "play hail");
  const std::vector<std::string> hits = session.recording().steps().back().changes;

  session.undo();
  ASSERT_EQ(session.recording().commands(), 0);
  ask(session, "play hail");
  give(reloaded, "play hail");
  EXPECT_EQ(session.recording().steps().back().changes, hits);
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
  LocalSession session{Yard{}.record("geese")};
  const std::string start = hash_of(session);
  ask(session, R"(end; sandbox {"block": 1})");
  session.undo();
  EXPECT_FALSE(session.can_undo());
  session.undo();
  EXPECT_EQ(session.recording().commands(), 1);
  EXPECT_THAT(Screen{}.follow(session).messages,
              testing::ElementsAre(HasSubstr("cannot be undone")));

  session.set_free_undo(true);
  session.undo();
  EXPECT_EQ(hash_of(session), start);
}

TEST(Continue, GoesOnInsideAChoiceWithItsProgress) {
  const Yard yard;
  const Json progress = Json::object({{"floor", 3}});
  LocalSession session{yard.record("drill"),
                       {.save_file = yard.path("save.json"), .progress = progress}};
  ask(session, "play sift");

  Save save = must(load_save(yard.path("save.json"), yard.content()));
  EXPECT_EQ(save.progress, progress);
  LocalSession resumed{std::move(save.recording)};
  ASSERT_TRUE(resumed.seen().choice());
  ask(session, "choose 2");
  ask(resumed, "choose 2");
  EXPECT_EQ(hash_of(resumed), hash_of(session));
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
  LocalSession session{yard.record("drill"), {.save_file = yard.path("absent/save.json")}};
  ask(session, "play jab 0; end");
  EXPECT_EQ(session.recording().commands(), 2);
  EXPECT_THAT(Screen{}.follow(session).messages,
              testing::ElementsAre(HasSubstr("absent/save.json")));
}

TEST(ApplyDurably, TakesBackACommandThatCannotBeWritten) {
  const Yard yard;
  Recording recording = yard.record("drill");
  ReplayFile log{yard.path("log.json")};
  ReplayFile nowhere{yard.path("absent/log.json")};
  must(apply_durably(recording, must(parse_command("play jab 0")), log));
  EXPECT_FALSE(apply_durably(recording, Command{}, nowhere));
  EXPECT_EQ(recording.battle().hash(), must(read_replay(yard.path("log.json"))).steps.back().hash);
}

TEST(ReplaySession, PlaysStepsBackAndTakesNoCommands) {
  const Recording recording = Yard{}.record("geese", "end; end; end");
  ReplaySession session{recording};
  Screen screen;
  session.advance();
  const Snapshot after_one = screen.follow(session).shown;
  session.advance();
  session.undo();
  session.request(Command{});
  EXPECT_EQ(screen.follow(session).shown, after_one);
  EXPECT_EQ(screen.messages.size(), 1);
  while (session.advance()) {
  }
  EXPECT_EQ(screen.follow(session).shown, recording.battle().snapshot());
}

}  // namespace
}  // namespace cardtree::test
