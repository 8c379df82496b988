#include <pthread.h>

#include <atomic>
#include <thread>

#include "tests/c_api/host.hpp"

namespace cardtree::test {
namespace {

/// A build with no optimisation, or with sanitizers, has larger frames.
#ifdef NDEBUG
constexpr std::size_t kStackFactor = 1;
#else
constexpr std::size_t kStackFactor = 8;
#endif

void on_stack_of(std::size_t kilobytes, std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  ASSERT_EQ(pthread_attr_setstacksize(&attributes, kilobytes << 10U), 0);
  const auto start = [](void* function) -> void* {
    EXPECT_NO_THROW((*static_cast<std::function<void()>*>(function))());
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

/// The least stack that is let in: 256 KB, and what the thread itself takes of it.
constexpr std::size_t kLeastKilobytes = 320 * kStackFactor;

TEST(CStack, TooLittleIsRefusedAndCanStillFree) {
  HostBattle battle = HostBattle::start(sample_content(), "sample");
  on_stack_of(128, [&] {
    EXPECT_THAT(battle.attempt("end"), fails_with(CARDTREE_FAILED, "needs 256 KB of free stack"));
    battle.handle.reset();
  });
}

TEST(CStack, TheLeastLoadsPlaysAndDrawsTheSample) {
  on_stack_of(kLeastKilobytes, [] {
    const auto content = content_in("");
    const auto battle =
        HostBattle::load(content.get(), file_text("tests/replay/sample/sample.json"), 3);
    const auto bot =
        made<cardtree_bot>(cardtree_bot_new, "search", R"({"playouts": 5, "training": 50})", 0);
    battle.apply(decision(bot.get(), battle, 0), 0);
    EXPECT_FALSE(battle.captions(0, "ja").items().empty());
    const auto animator = battle.animator(0);
    EXPECT_EQ(animator.advance(CARDTREE_END)->trees_ended, 5);
    EXPECT_GT(made<const cardtree_texture>(cardtree_content_texture, content.get(),
                                           animator.draw()->sprites[0]->texture)
                  ->width,
              0);
  });
}

TEST(CStack, TheDeepestEffectsAndExpressionsFitInAMegabyteAndOverflowNoLess) {
  const auto repeated = [](std::string_view text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) {
      all += text;
    }
    return all;
  };
  for (const std::string& expression :
       {repeated("(", 255) + "1" + repeated(")", 255), repeated("-", 507) + "owner.hp",
        repeated("owner.hp + ", 127) + "1", repeated("abs(", 170) + "1" + repeated(")", 170)}) {
    const std::string pack =
        R"({"pack": {"id": "deep", "format": 1}, "cards": {"dive": {"effects": [)" +
        repeated(R"({"repeat": 1, "effects": [)", 44) + R"({"block": ")" + expression + R"("})" +
        repeated("]}", 44) +
        R"(]}}, "battles": {"pit": {"heroes": [{"hp": 1, "deck": ["dive"]}], "enemies": [{"hp": 1}]}}})";
    const auto loader = loader_of();
    ok(cardtree_loader_add_file(loader.get(), "deep/pack.json", pack.data(), pack.size()));
    const auto fits_or_is_refused =
        testing::AnyOf(CARDTREE_OK, fails_with(CARDTREE_BAD_INPUT, "stack"));
    on_stack_of(kLeastKilobytes, [&] {
      cardtree_content* content = nullptr;
      EXPECT_THAT(cardtree_content_load(loader.get(), &content), fits_or_is_refused);
      cardtree_free(content);
    });
    std::optional<HostBattle> battle;
    on_stack_of(1024 * kStackFactor, [&] {
      battle = HostBattle::start(made<cardtree_content>(cardtree_content_load, loader.get()).get(),
                                 "pit");
    });
    for (std::size_t kilobytes = kLeastKilobytes; kilobytes <= 1024 * kStackFactor;
         kilobytes += kilobytes / 4) {
      on_stack_of(kilobytes, [&] {
        EXPECT_EQ(battle.value().preview("play dive#0")["id"].text(), "dive");
        EXPECT_THAT(battle->copy().attempt("play dive"),
                    testing::AnyOf(CARDTREE_OK, fails_with(CARDTREE_FAULT, "stack")));
      });
    }
  }
}

TEST(CStack, ADeepCommandIsRefusedUntilItFitsAndThenShows) {
  const Rig rig;
  int refusals = 0;
  bool is_shown = false;
  // The rules are optimised under the sanitizers too, so the command needs little more there.
  for (std::size_t kilobytes = kLeastKilobytes / kStackFactor; !is_shown;
       kilobytes += kilobytes / 4) {
    ASSERT_LE(kilobytes, 8192 * kStackFactor);
    on_stack_of(kilobytes, [&] {
      const auto battle = rig.battle.copy();
      EXPECT_EQ(battle.preview(battle.play("deep") + " 0", 0)["id"].text(), "deep");
      const char* tree = nullptr;
      const cardtree_status status =
          cardtree_battle_apply(battle.get(), kWhole, "play deep 0", &tree);
      cardtree_free(tree);
      if (status != CARDTREE_OK) {
        EXPECT_THAT(status, fails_with(CARDTREE_FAULT, "stack"));
        ++refusals;
        return;
      }
      const auto animator = battle.animator(0);
      is_shown = cardtree_animator_seek(animator.handle.get(), CARDTREE_END) == CARDTREE_OK &&
                 animator.draw()->sprite_count > 0;
    });
  }
  EXPECT_GT(refusals, 0);
}

TEST(CStack, ATreeFromALargeStackDoesNotOverflowASmallOne) {
  const Rig rig;
  const auto ahead = rig.battle.animator();
  const auto behind = rig.battle.animator();
  on_stack_of(8192 * kStackFactor, [&] {
    rig.battle.apply("play deep 0");
    ahead.seek(0);
  });
  on_stack_of(320, [&] {
    const auto short_of_stack = fails_with(CARDTREE_FAILED, "stack");
    EXPECT_THAT(status_of<const char>(cardtree_animator_tree, ahead.handle.get(), 1, "en"),
                short_of_stack);
    EXPECT_THAT(cardtree_animator_seek(behind.handle.get(), 0), short_of_stack);
  });
  on_stack_of(kLeastKilobytes, [&] {
    EXPECT_EQ(ahead.advance(CARDTREE_END)->trees_ended, 2);
    EXPECT_GT(ahead.draw()->sprite_count, 0);
  });
  on_stack_of(8192 * kStackFactor, [&] { EXPECT_EQ(behind.tree(1)["action"].text(), "command"); });
}

TEST(CThreads, ShareOneBattleItsAnimatorAndItsContent) {
  const auto content = content_in("");
  const auto battle = HostBattle::start(content.get(), "sample", 2);
  const auto animator = battle.animator(0);
  std::atomic<bool> is_over = false;
  const auto watch = [&] {
    do {
      EXPECT_GE(animator.advance(100)->trees, 1);
      const int32_t texture = animator.draw("ko")->sprites[1]->texture;
      EXPECT_GT(
          made<const cardtree_texture>(cardtree_content_texture, content.get(), texture)->width, 0);
      EXPECT_TRUE(battle.copy().state(CARDTREE_SPECTATOR)["hash"].is_string());
    } while (!is_over);
  };
  const auto play = [](const HostBattle& played) {
    const auto bot = made<cardtree_bot>(cardtree_bot_new, "greedy", nullptr, 2);
    for (std::string command; !(command = decision(bot.get(), played, 0)).empty();) {
      played.apply(command, 0);
    }
  };
  const auto alone = battle.copy();
  {
    const std::jthread first{watch};
    const std::jthread second{watch};
    EXPECT_NO_THROW(play(battle));
    is_over = true;
  }
  play(alone);
  EXPECT_EQ(battle.hash(), alone.hash());
  animator.seek(CARDTREE_END);
  EXPECT_EQ(animator.shown()["result"].text(), alone.state()["result"].text());
}

}  // namespace
}  // namespace cardtree::test
