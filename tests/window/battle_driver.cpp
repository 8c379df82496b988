#include "tests/window/battle_driver.hpp"

#include <map>
#include <thread>

namespace cardtree::test {

namespace {

const Looks& looks_of(const Content& content) {
  static std::map<const Content*, Looks> loaded;
  if (!loaded.contains(&content)) {
    loaded.emplace(&content, must(Looks::load(content)));
  }
  return loaded.at(&content);
}

}  // namespace

BattleDriver::BattleDriver(std::string_view battle, const Content& content, const Json& overrides)
    : session(must(Recording::start(must(Encounter::link(content, battle, overrides)), 0)),
              {.has_opponent = true}),
      controller(session, settings,
                 {.words = content,
                  .looks = looks_of(content),
                  .with_opponent = &session,
                  .opponent = {.kind = BotKind::greedy}}) {
  settle();
}

gui::Vec2 BattleDriver::where(const gui::Widget& widget) const {
  const gui::Region* region = controller.layout().region_of(widget);
  if (region == nullptr) {
    throw std::runtime_error("that is not on the screen");
  }
  return gui::click_point(*region);
}

gui::Widget BattleDriver::card(std::size_t place) const {
  return gui::Widget::of(shown().heroes[controller.scene().hero].zone("hand").at(place));
}

gui::Widget BattleDriver::card(std::string_view id) const {
  for (const CardId card : shown().unit(controller.scene().hero_id())->zone("hand")) {
    if (shown().card(card)->definition->id == id) {
      return gui::Widget::of(card);
    }
  }
  throw std::runtime_error("that is not in the hand");
}

void BattleDriver::drag(gui::Vec2 from, gui::Vec2 to) {
  point(from);
  controller.handle({.kind = gui::Input::Kind::press, .at = from});
  point(to);
  controller.handle({.kind = gui::Input::Kind::release, .at = to});
}

void BattleDriver::keys(std::u32string_view keys) {
  for (const char32_t key : keys) {
    controller.handle({.kind = gui::Input::Kind::key, .key = key});
  }
}

void BattleDriver::settle() {
  do {
    controller.update(200);
    std::this_thread::yield();
  } while (!controller.settled());
}

std::vector<std::string> BattleDriver::commands() const {
  std::vector<std::string> texts;
  for (const Replay::Step& step : std::span{session.recording().steps()}.subspan(1)) {
    const Command& command = *step.command;
    texts.push_back(command.kind != Command::Kind::play
                        ? to_string(command)
                        : command.card +
                              (command.target ? " " + std::to_string(command.target->index) : ""));
  }
  return texts;
}

}  // namespace cardtree::test
