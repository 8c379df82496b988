// Usage: markers DATA_FOLDER
// Plays every battle and run of the shipped packs, and prints each marker of their animation.
#include <iostream>

#include "cardtree/animator.hpp"
#include "cardtree/bot.hpp"

namespace {

using namespace cardtree;

/// Moves the clock as a game's frames would, to the end of the last tree.
void print_markers(Animator& animator) {
  constexpr Millis kFrame = 16;
  do {
    for (const Marker& marker : animator.advance(kFrame)) {
      std::cout << marker.at << ' ' << static_cast<int>(marker.kind) << ' ' << marker.tree << ' '
                << marker.node << ' ' << marker.index << '\n';
    }
  } while (animator.busy());
}

Result<void> show_battle(const Content& content, const Looks& looks, const std::string& id) {
  constexpr std::uint64_t kSeed = 1;
  const Result<Encounter> encounter = Encounter::link(content, id);
  if (!encounter) {
    return encounter.errors();
  }
  Result<Opening> opening = Battle::start(*encounter, kSeed);
  if (!opening) {
    return opening.errors();
  }
  std::cout << id << '\n';
  Battle& battle = opening->battle;
  Animator animator{looks, *encounter, opening->before};
  animator.push(opening->tree);
  Bot bot{{.kind = BotKind::greedy}, kSeed};
  while (const auto command = bot.next(battle)) {
    Result<ActionTree> tree = battle.apply(*command);
    if (!tree) {
      return tree.errors();
    }
    animator.push(*std::move(tree));
    print_markers(animator);
  }
  return {};
}

Result<void> show_pack(const std::filesystem::path& data_folder, const char* pack) {
  const std::vector packs{data_folder / pack};
  const Result<Content> content = Content::load(packs, {.data_folder = data_folder});
  if (!content) {
    return content.errors();
  }
  const Result<Looks> looks = Looks::load(*content);
  if (!looks) {
    return looks.errors();
  }
  for (const Section section : {Section::battles, Section::runs}) {
    for (const Definition* entry : content->all(section)) {
      if (Result<void> shown = show_battle(*content, *looks, entry->full_id); !shown) {
        return shown;
      }
    }
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: markers DATA_FOLDER\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  for (const char* pack : {"sample", "duel", "siege"}) {
    if (const Result<void> shown = show_pack(argv[1], pack); !shown) {
      std::cerr << to_string(shown.errors());
      return 1;
    }
  }
  return 0;
}
