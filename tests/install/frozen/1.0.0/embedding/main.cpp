// A game that uses cardtree for its rules and timing, and the terminal as its renderer.
#include <algorithm>
#include <cardtree/animator.hpp>
#include <cardtree/battle.hpp>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr cardtree::Millis kFrame = 20;

template <typename T>
T or_quit(cardtree::Result<T> result) {
  if (!result) {
    std::cerr << to_string(result.errors());
    std::exit(1);
  }
  return *std::move(result);
}

/// Each die is an attack of its own, so strength, thorns and the rest apply to it.
cardtree::NativeAction roll_dice() {
  return {.id = "roll_dice",
          .params = {"dice"},
          .results = {"pips"},
          .performs = {"attack"},
          .run = [](cardtree::NativeCall& call) {
            int pips = 0;
            for (int die = 0; die < call.argument(0); ++die) {
              const int face = 1 + call.roll(6);
              call.perform("attack", face, call.target());
              pips += face;
            }
            call.set_result(0, pips);
          }};
}

std::string health_bar(const cardtree::Snapshot::Unit& unit) {
  std::string bar(std::max(unit.hp, 0), '#');
  bar.resize(unit.max_hp, '.');
  return bar;
}

/// Draws from the shown state alone. The battle itself is already at the end of the command.
std::string draw(const cardtree::Snapshot& shown) {
  return "you " + health_bar(shown.heroes.front()) + "   foe " + health_bar(shown.enemies.front());
}

/// The frame loop. A game with a window would pass the time that really went by.
void show(cardtree::Animator& animator) {
  std::string last = draw(animator.shown());
  do {
    animator.advance(kFrame);
    if (std::string picture = draw(animator.shown()); picture != last) {
      std::cout << std::setw(7) << animator.now() << " ms  " << picture << '\n';
      last = std::move(picture);
    }
  } while (animator.busy());
}

}  // namespace

int main() {
  const std::vector<std::filesystem::path> packs{PACK_FOLDER};
  const cardtree::LoadOptions options{.data_folder = DATA_FOLDER, .natives = {roll_dice()}};
  const auto content = or_quit(cardtree::Content::load(packs, options));
  const auto encounter = or_quit(cardtree::Encounter::link(content, "table"));

  auto [battle, before, opening] = or_quit(cardtree::Battle::start(encounter, /*seed=*/7));
  cardtree::Animator animator{or_quit(cardtree::Looks::load(content)), encounter, before};
  animator.push(opening);
  show(animator);

  while (battle.outcome() == cardtree::Outcome::ongoing) {
    // Plays come first among the legal commands, and `end` last.
    const cardtree::Command command = battle.legal_commands(0).front();
    std::cout << to_string(command) << '\n';
    animator.push(or_quit(battle.apply(command)));
    show(animator);
  }
  std::cout << to_string(animator.shown().outcome) << ' ' << battle.hash() << '\n';
}
