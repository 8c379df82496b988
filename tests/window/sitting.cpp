#include "tests/window/sitting.hpp"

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

Sitting::Sitting(std::string_view battle, const Content& content, const Json& overrides)
    : session(must(Recording::start(must(Encounter::link(content, battle, overrides)), 0))),
      director(session, settings, {content, looks_of(content)}) {
  settle();
}

gui::Vec2 Sitting::where(const gui::Spot& spot) const {
  const gui::Region* region = director.layout().region_of(spot);
  if (region == nullptr) {
    throw std::runtime_error("that is not on the screen");
  }
  const float aside = spot.kind == gui::Spot::Kind::card ? region->rect.w / 4 : 0;
  return region->rect.centre() - gui::Vec2{aside, 0};
}

gui::Spot Sitting::card(std::size_t place) const {
  return gui::Spot::of(shown().heroes[director.moment().hero].zone("hand").at(place));
}

void Sitting::drag(gui::Vec2 from, gui::Vec2 to) {
  point(from);
  director.handle({.kind = gui::Input::Kind::press, .at = from});
  point(to);
  director.handle({.kind = gui::Input::Kind::release, .at = to});
}

void Sitting::keys(std::u32string_view keys) {
  for (const char32_t key : keys) {
    director.handle({.kind = gui::Input::Kind::key, .key = key});
  }
}

void Sitting::settle() {
  do {
    director.update(200);
    std::this_thread::yield();
  } while (!director.settled());
}

std::vector<std::string> Sitting::commands() const {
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
