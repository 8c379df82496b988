#include "view/ui/input_guard.hpp"

#include <gtest/gtest.h>

namespace cardtree::test {
namespace {

using gui::Input;

constexpr Input kClickHere{.kind = Input::Kind::press, .at = {100, 100}};
constexpr Input kClickThere{.kind = Input::Kind::press, .at = {400, 100}};
constexpr Input kEnterKey{.kind = Input::Kind::key, .key = gui::key_enter};

/// Whether `second` gets through, this long after `first` has brought up something new.
bool gets_through(const Input& first, Millis later, const Input& second) {
  gui::InputGuard guard;
  EXPECT_TRUE(guard.admits(first));
  guard.on_new_prompt();
  guard.pass_time(later);
  return guard.admits(second);
}

TEST(InputGuard, HoldsBackTheSecondHalfOfADoubleClick) {
  EXPECT_FALSE(gets_through(kClickHere, 300, kClickHere));
  EXPECT_FALSE(gets_through(kEnterKey, 300, kEnterKey));
  EXPECT_TRUE(gets_through(kClickHere, 500, kClickHere));
}

TEST(InputGuard, HoldsBackAnyClickTooSoonToBeAnAnswer) {
  EXPECT_FALSE(gets_through(kClickHere, 50, kClickThere));
  EXPECT_TRUE(gets_through(kClickHere, 200, kClickThere));
}

TEST(InputGuard, LetsThroughWhatTakesNothing) {
  EXPECT_TRUE(gets_through(kClickHere, 0, {.kind = Input::Kind::move}));
  EXPECT_TRUE(gets_through(kClickHere, 0, {.kind = Input::Kind::key, .key = gui::key_escape}));
}

TEST(InputGuard, LeavesADoubleClickOnOneThingAlone) {
  gui::InputGuard guard;
  EXPECT_TRUE(guard.admits(kClickHere));
  EXPECT_TRUE(guard.admits(kClickHere));
}

}  // namespace
}  // namespace cardtree::test
