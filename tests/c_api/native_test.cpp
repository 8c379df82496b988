#include <thread>

#include "tests/c_api/host.hpp"

namespace cardtree::test {
namespace {

TEST(CNativeAction, ReadsRollsPerformsAndGivesResults) {
  Rig rig;
  int dealt = 0;
  rig.body = [&](const Rig::Call& call) {
    EXPECT_STREQ(call.source, "hero 0");
    EXPECT_STREQ(call.target, "enemy 1");
    EXPECT_EQ(call.results[0], 0);
    dealt = 0;
    for (int die = 0; die < call.arguments[0]; ++die) {
      int32_t face = 0;
      ok(cardtree_call_roll(call.handle, 6, &face));
      ok(cardtree_call_perform(call.handle, "attack", face + 1, call.target));
      dealt += face + 1;
    }
    ok(cardtree_call_read(call.handle, call.target, "hp", call.results));
  };
  rig.battle.apply("play hooked 1");
  EXPECT_GE(dealt, 2);
  EXPECT_EQ(rig.battle.number("enemies", 1, "hp"), 30 - dealt);
  EXPECT_EQ(rig.battle.number("heroes", 0, "block"), 30 - dealt);

  const std::string save = rig.battle.save();
  EXPECT_EQ(HostBattle::load(rig.content.get(), save).hash(), rig.battle.hash());
  EXPECT_THAT(status_of<cardtree_battle>(cardtree_battle_load, sample_content(), save.c_str(), 0),
              fails_with(CARDTREE_BAD_INPUT, "needs the native action 'hook'"));
}

TEST(CNativeAction, WaitsForAChoiceInWhatItPerforms) {
  Rig rig;
  std::vector<cardtree_status> statuses;
  rig.body = [&](const Rig::Call& call) {
    statuses = {cardtree_call_perform(call.handle, "ask", 5, call.target),
                cardtree_call_perform(call.handle, "attack", 1, call.target)};
  };
  rig.battle.apply("play hooked 0");
  EXPECT_EQ(rig.battle.state()["choice"]["options"].items().size(), 2);
  EXPECT_EQ(rig.battle.number("enemies", 0, "hp"), 30);
  rig.battle.apply("choose 1");
  EXPECT_THAT(statuses, testing::Each(CARDTREE_OK));
  EXPECT_EQ(rig.battle.number("enemies", 0, "hp"), 19);
}

TEST(CNativeAction, AFailureOrAnExceptionUndoesTheCommand) {
  Rig rig;
  const std::string before = rig.battle.hash();
  const auto after_an_attack = [&](const std::function<void(const Rig::Call&)>& then) {
    rig.body = [&](const Rig::Call& call) {
      cardtree_call_perform(call.handle, "attack", 1, call.target);
      then(call);
    };
    const cardtree_status status = rig.battle.attempt("play hooked 0");
    EXPECT_EQ(rig.battle.hash(), before);
    return status;
  };
  EXPECT_THAT(
      after_an_attack([](const Rig::Call& call) { cardtree_call_fail(call.handle, "no dice"); }),
      fails_with(CARDTREE_FAULT, "in the native action 'hook': no dice"));
  EXPECT_THAT(after_an_attack([](const Rig::Call&) { throw 7; }),
              fails_with(CARDTREE_FAULT, "threw an exception"));
  EXPECT_THAT(after_an_attack([](const Rig::Call& call) {
                EXPECT_EQ(cardtree_call_perform(call.handle, "heal", 1, nullptr), CARDTREE_STOPPED);
                cardtree_call_fail(call.handle, "this comes too late");
              }),
              fails_with(CARDTREE_FAULT, "'heal' is not among"));
  EXPECT_THAT(after_an_attack([](const Rig::Call& call) { call.results[0] = INT32_MIN; }),
              fails_with(CARDTREE_FAULT, "overflow"));
}

TEST(CNativeAction, MayNotCallBackIntoTheBattle) {
  Rig rig;
  int calls = 0;
  rig.body = [&](const Rig::Call&) {
    EXPECT_THAT(rig.battle.attempt("end"), fails_with(CARDTREE_MISUSE, "a native action may not"));
    EXPECT_EQ(status_of<const char>(cardtree_battle_state, rig.battle.get(), 0), CARDTREE_MISUSE);
    ++calls;
  };
  rig.battle.apply("play hooked 0");
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(rig.battle.state()["turn"].integer(), 1);
}

TEST(CNativeAction, MayFreeTheBattleThatRunsIt) {
  Rig rig;
  rig.content.reset();
  rig.body = [&](const Rig::Call&) {
    rig.battle.handle.reset();
    EXPECT_EQ(rig.releases, 0);
  };
  EXPECT_EQ(cardtree_battle_apply(rig.battle.get(), kWhole, "play hooked 0", nullptr), CARDTREE_OK);
  EXPECT_EQ(rig.releases, 1);
}

TEST(CNativeAction, ItsCallIsGoodOnlyWhileItRunsAndOnItsThread) {
  Rig rig;
  cardtree_call* outer = nullptr;
  int32_t number = 0;
  rig.body = [&](const Rig::Call& call) {
    if (call.arguments[0] == 0) {
      EXPECT_EQ(cardtree_call_roll(outer, 6, &number), CARDTREE_MISUSE);
      return;
    }
    outer = call.handle;
    std::jthread{[&] { EXPECT_EQ(cardtree_call_roll(outer, 6, &number), CARDTREE_MISUSE); }}.join();
    EXPECT_EQ(cardtree_call_perform(outer, "hook", 0, call.target), CARDTREE_OK);
    EXPECT_THAT(cardtree_call_roll(outer, 0, &number), fails_with(CARDTREE_MISUSE, "'bound'"));
    EXPECT_THAT(cardtree_call_roll(outer, 6, nullptr),
                fails_with(CARDTREE_MISUSE, "'out' is NULL"));
    EXPECT_THAT(cardtree_call_read(outer, "bob", "hp", &number),
                fails_with(CARDTREE_MISUSE, "'unit'"));
    EXPECT_THAT(cardtree_call_read(outer, "hero 0", nullptr, &number),
                fails_with(CARDTREE_MISUSE, "'field'"));
    EXPECT_THAT(cardtree_call_perform(outer, nullptr, 1, nullptr),
                fails_with(CARDTREE_MISUSE, "'action'"));
    EXPECT_THAT(cardtree_call_fail(outer, nullptr), fails_with(CARDTREE_MISUSE, "'message'"));
    EXPECT_EQ(cardtree_call_read(outer, "enemy 60", "hp", &number), CARDTREE_OK);
    EXPECT_EQ(number, 0);
    EXPECT_EQ(cardtree_call_perform(outer, "attack", 1, "enemy 60"), CARDTREE_OK);
  };
  rig.battle.apply("play hooked 0");
  ASSERT_NE(outer, nullptr);
  for (cardtree_call* stale : {outer, static_cast<cardtree_call*>(nullptr)}) {
    EXPECT_EQ(cardtree_call_roll(stale, 6, &number), CARDTREE_MISUSE);
    EXPECT_EQ(cardtree_call_read(stale, "hero 0", "hp", &number), CARDTREE_MISUSE);
    EXPECT_EQ(cardtree_call_perform(stale, "attack", 1, nullptr), CARDTREE_MISUSE);
    EXPECT_EQ(cardtree_call_fail(stale, "late"), CARDTREE_MISUSE);
  }
}

TEST(CNativeAction, OneThatDependsOnMoreThanItsCallIsNamedAsTheCause) {
  Rig rig;
  rig.battle.apply("play hooked 0");
  rig.body = [](const Rig::Call& call) { cardtree_call_fail(call.handle, "not again"); };
  EXPECT_THAT(status_of<const char>(cardtree_battle_state, rig.battle.get(), 0),
              fails_with(CARDTREE_FAILED, "does not depend on its call alone"));
}

TEST(CNativeAction, IsReleasedOnceWhenItsLastHolderGoes) {
  Rig rig;
  HostAnimator animator = rig.battle.animator(0);
  rig.content.reset();
  rig.battle.handle.reset();
  EXPECT_EQ(animator.advance(CARDTREE_END)->trees_ended, 1);
  EXPECT_EQ(rig.releases, 0);
  animator.handle.reset();
  EXPECT_EQ(rig.releases, 1);
}

TEST(CNativeAction, AWrongDeclarationIsRefusedAndReleasesNothing) {
  const cardtree_action nothing = [](void*, cardtree_call*, const char*, const char*,
                                     const int32_t*, int32_t*) {};
  const auto loader = loader_of();
  const auto add = [&](const char* declaration, cardtree_action action) {
    return cardtree_loader_add_action(loader.get(), declaration, action, nullptr,
                                      [](void*) { ADD_FAILURE() << "released"; });
  };
  EXPECT_THAT(add(R"({"id": "a"})", nullptr), fails_with(CARDTREE_MISUSE, "'action' is NULL"));
  EXPECT_THAT(add("{}", nothing), fails_with(CARDTREE_BAD_INPUT, "'id'"));
  EXPECT_THAT(add(R"({"id": "a", "parms": []})", nothing),
              fails_with(CARDTREE_BAD_INPUT, "mean 'params'"));
  EXPECT_THAT(add("a", nothing), fails_with(CARDTREE_BAD_INPUT, "<declaration>:1:"));

  for (const char* declaration :
       {R"({"id": "a", "params": ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"]})",
        R"({"id": "a", "performs": ["nothing"]})", R"({"id": "a b:c"})", R"({"id": ""})"}) {
    const auto own = loader_of();
    ok(cardtree_loader_add_action(own.get(), declaration, nothing, nullptr, nullptr));
    EXPECT_EQ(status_of<cardtree_content>(cardtree_content_load, own.get()), CARDTREE_BAD_INPUT)
        << declaration;
  }
}

}  // namespace
}  // namespace cardtree::test
