#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "view/ui/screen_stack.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;

/// Notes each call, and runs `on_input` for each input.
class NotingScreen final : public gui::Screen {
 public:
  NotingScreen(std::vector<std::string>& calls, std::string name, std::function<void()> on_input)
      : calls_(calls), name_(std::move(name)), on_input_(std::move(on_input)) {}
  ~NotingScreen() override { note("end"); }

  void handle(const gui::Input& /*input*/) override {
    on_input_();
    note("input");
  }
  gui::Activity update(Millis /*elapsed*/) override {
    note("update");
    return is_overlay() ? gui::Activity::still : gui::Activity::moving;
  }
  void draw() override { note("draw"); }
  void draw_covered() override { note("covered"); }
  [[nodiscard]] bool is_overlay() const override { return name_ == "dialog"; }
  [[nodiscard]] Json describe() const override {
    return Json::object({{"screen", name_}, {name_, true}});
  }

 private:
  void note(const std::string& call) { calls_.push_back(name_ + " " + call); }

  std::vector<std::string>& calls_;
  std::string name_;
  std::function<void()> on_input_;
};

class Screens : public testing::Test {
 protected:
  void push(const std::string& name, std::function<void()> on_input = [] {}) {
    stack.push(std::make_unique<NotingScreen>(calls, name, std::move(on_input)));
  }

  std::vector<std::string> calls;
  gui::ScreenStack stack;
};

TEST_F(Screens, AnOverlayTakesTheInputWhileTheScreenBelowGoesOn) {
  push("menu");
  push("battle");
  const int generation = stack.generation();
  push("dialog");
  stack.handle({});
  EXPECT_EQ(stack.update(16), gui::Activity::moving);
  stack.draw([&] { calls.emplace_back("present"); });
  EXPECT_THAT(calls, ElementsAre("dialog input", "battle update", "dialog update", "battle covered",
                                 "dialog draw", "present"));
  EXPECT_EQ(stack.describe(),
            Json::object({{"screen", "dialog"}, {"battle", true}, {"dialog", true}}));
  EXPECT_EQ(stack.generation(), generation);
}

TEST_F(Screens, AScreenEndsOnlyAfterItsCallHasReturned) {
  push("battle");
  push("reward", [&] {
    stack.defer([&] { stack.pop(); });
    stack.defer([&] { stack.clear(); });
  });
  const int generation = stack.generation();
  stack.handle({});
  stack.handle({});
  EXPECT_THAT(calls, ElementsAre("reward input", "reward end", "battle input"));
  EXPECT_NE(stack.generation(), generation);
}

TEST_F(Screens, EndFromTheTop) {
  push("battle");
  push("reward");
  stack.clear();
  EXPECT_THAT(calls, ElementsAre("reward end", "battle end"));
}

}  // namespace

}  // namespace cardtree::test
