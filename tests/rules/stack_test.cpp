#include <gmock/gmock.h>
#include <pthread.h>

#include <functional>

#include "core/base/stack.hpp"
#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

constexpr std::size_t kSmallStack = std::size_t{512} * 1024;

void run_on_stack_of(std::size_t bytes, std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  pthread_t thread{};
  const auto call = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  ASSERT_EQ(pthread_create(&thread, &attributes, call, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

/// A card that calls an action `depth` deep, through `nesting` nested loops at each level.
Duel::Setup diving(int depth, int nesting) {
  std::string effects = R"([{"block": 1}, {"dive": "n - 1"}])";
  for (int level = 0; level < nesting; ++level) {
    effects.insert(0, R"x([{"repeat": "min(n, 1)", "effects": )x").append("}]");
  }
  return {.effects = R"([{"dive": )" + std::to_string(depth) + "}]",
          .sections = R"("actions": {"dive": {"params": ["n"], "effects": )" + effects + "}}"};
}

/// Plays the card on a small stack in each detail, and expects a refusal that changes nothing.
void expect_refusal_on_small_stack(Duel& duel, const std::string& loop) {
  const std::string before = duel.battle.hash();
  for (const Detail detail : {Detail::none, Detail::tree, Detail::explained}) {
    std::string message;
    run_on_stack_of(kSmallStack, [&] {
      message = to_string(duel.battle.apply(*parse_command("play try 0"), detail).errors());
    });
    EXPECT_THAT(message, testing::HasSubstr("this thread's stack can hold; in the loop: " + loop));
    EXPECT_EQ(duel.battle.hash(), before);
  }
}

}  // namespace

TEST(Stack, IsMeasuredForEachThread) {
  std::size_t left = 0;
  run_on_stack_of(kSmallStack, [&] { left = stack_left(); });
  EXPECT_GT(left, kSmallStack / 2);
  EXPECT_LT(left, 2 * kSmallStack);
}

TEST(Stack, ThatIsSmallRefusesATriggerLoopByName) {
  Duel duel{
      {.effects = R"([{"block": 0}])",
       .sections =
           R"("relics": {"echo": {"triggers": [{"after": "block", "effects": [{"block": 0}]}]}})",
       .hero = R"("relics": ["echo"])"}};
  expect_refusal_on_small_stack(duel, "'echo'");
}

TEST(Stack, ThatIsSmallRefusesALegalCommandThatALargeOnePlays) {
  Duel duel{diving(500, 20)};
  expect_refusal_on_small_stack(duel, "'dive'");
  run_on_stack_of(128 * kSmallStack, [&] { duel.run("play try 0"); });
  EXPECT_EQ(duel.hero().block, 500);
}

TEST(Stack, ThatIsSmallPlaysAnOrdinaryCommand) {
  Duel duel{diving(15, 1)};
  run_on_stack_of(kSmallStack,
                  [&] { EXPECT_TRUE(duel.battle.apply(*parse_command("play try 0"))); });
  EXPECT_EQ(duel.battle.snapshot().heroes[0].block, 15);
}

}  // namespace cardtree::test
