#include <gmock/gmock.h>

#include "cardtree/bot.hpp"
#include "cardtree/output.hpp"
#include "cardtree/share.hpp"
#include "core/battle/shared_battle.hpp"
#include "core/session/local_session.hpp"
#include "core/session/replay_session.hpp"
#include "tests/share/masks.hpp"

namespace cardtree::test {
namespace {

constexpr int kMostCommands = 60;

/// A viewer's screen, which gets its trees as JSON.
struct Follower {
  Share share;
  Snapshot shown = share.opening().before;

  void take(const ActionTree& tree) {
    const Json json = to_json(tree);
    const ActionTree read = must(tree_from_json(json, masks_content()));
    ASSERT_TRUE(to_json(read) == json);
    for (const Change& change : read.changes) {
      shown.apply(change);
    }
    // Only a snapshot gives the name that a battle gives a unit, and this pack gives none.
    ASSERT_TRUE(shown == share.battle().snapshot()) << to_string(json);
  }
};

void expect_sound_share(const Battle& whole, const Share& share) {
  const Battle& seen = share.battle();
  ASSERT_THAT(seen.broken_invariants(), testing::IsEmpty());
  const Battle read = must(Battle::from_seen_state(whole.encounter(), seen.seen_state()));
  ASSERT_EQ(read.seen_hash(), seen.seen_hash());
  ASSERT_TRUE(read.snapshot() == seen.snapshot());
}

/// A guess looks the same to its viewer, and forgets all that the viewer does not see.
void expect_sound_guess(const Battle& whole, Viewer viewer, std::uint64_t seed) {
  Battle guess = whole;
  guess.resample(seed, viewer);
  ASSERT_THAT(guess.broken_invariants(), testing::IsEmpty());
  ASSERT_TRUE(rules::shared_battle(guess, viewer).snapshot() ==
              rules::shared_battle(whole, viewer).snapshot());
  if (whole.choice() == nullptr) {
    Battle again = whole;
    again.resample(seed + 1, viewer);
    guess.resample(seed + 1, viewer);
    ASSERT_EQ(to_string(guess.state()), to_string(again.state()));
  }
}

class EachViewer : public testing::TestWithParam<const char*> {};

TEST_P(EachViewer, ASnapshotWithItsTreesEqualsTheNextSnapshot) {
  const Encounter encounter = masks_battle(GetParam());
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    Opening opening = must(Battle::start(encounter, seed));
    Battle& whole = opening.battle;
    std::vector<Follower> followers;
    for (int seat = 0; seat <= encounter.seats(); ++seat) {
      Follower& follower = followers.emplace_back(
          Follower{Share{opening, seat < encounter.seats() ? Viewer{seat} : Viewer{}}});
      ASSERT_NO_FATAL_FAILURE(follower.take(follower.share.opening().tree));
    }
    Bot bot{{}, seed};
    for (int step = 0; step < kMostCommands && whole.next_hero(); ++step) {
      // The bot plays from its seat's share, as a client does.
      const int seat = whole.next_hero().value_or(0);
      const Share& own = followers.at(static_cast<std::size_t>(seat)).share;
      const Result<Command> resolved = own.resolve(bot.decide(own.battle(), seat));
      if (!resolved) {
        ASSERT_EQ(resolved.errors().front().message, "something that you cannot see forbids it");
      }
      const Command command = resolved ? *resolved : Command{.hero = seat};
      SCOPED_TRACE(to_string(command));
      const ActionTree tree = must(whole.apply(command));
      for (Follower& follower : followers) {
        ASSERT_NO_FATAL_FAILURE(follower.take(follower.share.follow(command, tree, whole).tree));
      }
      const Share& sampled = followers[static_cast<std::size_t>(step) % followers.size()].share;
      ASSERT_NO_FATAL_FAILURE(expect_sound_share(whole, sampled));
      ASSERT_NO_FATAL_FAILURE(expect_sound_guess(whole, sampled.viewer(), seed));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Share, EachViewer, testing::Values("masks", "pair", "fog", "road"));

/// Applies a session's updates as a screen does, and counts the commands of seat 1.
struct SessionScreen {
  Snapshot shown{};
  int opponents_commands = 0;

  void follow(Session& session) {
    while (const std::optional<Session::Update> update = session.poll()) {
      if (const auto* reset = std::get_if<Session::Reset>(&*update)) {
        shown = reset->snapshot;
      } else if (const auto* played = std::get_if<Session::Played>(&*update)) {
        std::ranges::for_each(played->tree.changes, [&](const Change& each) { shown.apply(each); });
        opponents_commands += played->command && played->command->hero == 1 ? 1 : 0;
      }
    }
    EXPECT_TRUE(shown == session.seen().snapshot());
  }

  [[nodiscard]] bool sees_hand_of(Side side) const {
    return !shown.card(shown.unit({side, 0})->zone("hand").at(0))->is_hidden();
  }
};

Recording duel_of_jabs() {
  constexpr const char* kHand = R"("hand": ["jab", "jab", "jab", "jab"])";
  return must(Recording::start(laid_out_duel(kHand, kHand), 1));
}

TEST(SharedSession, TheOpponentPlaysItsSeatUnseen) {
  LocalSession session{duel_of_jabs(), {.has_opponent = true}};
  EXPECT_FALSE(session.controls(1));
  SessionScreen screen;
  session.request({});
  EXPECT_EQ(session.opponent_to_move(), 1);
  for (int play = 0; play < 3; ++play) {
    must(session.play_for_opponent(session.battle_for(1).legal_commands(1).at(0)));
  }
  must(session.play_for_opponent({.hero = 1}));
  screen.follow(session);
  EXPECT_EQ(screen.opponents_commands, 4);
  EXPECT_EQ(screen.shown.heroes[0].hp, 8);
  EXPECT_TRUE(screen.sees_hand_of(Side::hero));
  EXPECT_FALSE(screen.sees_hand_of(Side::enemy));
  EXPECT_FALSE(session.can_undo());
}

TEST(SharedSession, WithNoOpponentTheScreenPassesToWhoeverActs) {
  LocalSession session{duel_of_jabs()};
  SessionScreen screen;
  session.request({});
  screen.follow(session);
  EXPECT_FALSE(screen.sees_hand_of(Side::hero));
  EXPECT_TRUE(screen.sees_hand_of(Side::enemy));
  session.request(session.seen().legal_commands(1).at(0));
  screen.follow(session);
  EXPECT_EQ(screen.shown.heroes[0].hp, 16);
}

TEST(SharedSession, AReplayShowsAllUnlessItHasAViewer) {
  Recording recording = duel_of_jabs();
  must(recording.apply({}));
  for (const bool has_viewer : {false, true}) {
    ReplaySession session{recording, has_viewer ? std::optional{Viewer{1}} : std::nullopt};
    SessionScreen screen;
    ASSERT_TRUE(session.advance());
    screen.follow(session);
    session.undo();
    screen.follow(session);
    EXPECT_EQ(screen.sees_hand_of(Side::hero), !has_viewer);
    EXPECT_TRUE(screen.sees_hand_of(Side::enemy));
  }
}

}  // namespace
}  // namespace cardtree::test
