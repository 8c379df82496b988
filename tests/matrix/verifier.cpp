// Usage: verifier DATA_FOLDER REPLAY...
// Verifies each replay, then plays the sample's battles afresh, and prints every final hash.
#include <array>
#include <iostream>
#include <span>

#include "cardtree/bot.hpp"
#include "cardtree/replay.hpp"

namespace {

using namespace cardtree;

Result<void> verify_file(const std::filesystem::path& file) {
  const Result<Replay> replay = read_replay(file);
  if (!replay) {
    return replay.errors();
  }
  std::cout << file.generic_string() << ' ' << replay->steps.back().hash << '\n';
  return verify(*replay);
}

Result<void> play(const Encounter& encounter, const BotOptions& options, std::uint64_t seed) {
  Result<Opening> opening = Battle::start(encounter, seed);
  if (!opening) {
    return opening.errors();
  }
  Bot bot{options, seed};
  while (const auto command = bot.next(opening->battle)) {
    if (const auto tree = opening->battle.apply(*command); !tree) {
      return tree.errors();
    }
  }
  std::cout << encounter.battle()->id << ' ' << seed << ' ' << opening->battle.hash() << '\n';
  return {};
}

Result<void> play_sample(const std::filesystem::path& data_folder) {
  const Result<Content> content = Content::load({}, {.data_folder = data_folder});
  if (!content) {
    return content.errors();
  }
  for (const Definition* battle : content->all(Section::battles)) {
    const Result<Encounter> encounter = Encounter::link(*content, battle->full_id);
    if (!encounter) {
      return encounter.errors();
    }
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      constexpr std::array kFirstBots{BotKind::greedy, BotKind::learned, BotKind::search};
      const BotOptions bot{.kind = seed < kFirstBots.size()
                                       ? kFirstBots.at(static_cast<std::size_t>(seed))
                                       : BotKind::random,
                           .playouts = 20,
                           .training = 3000};
      if (Result<void> played = play(*encounter, bot, seed); !played) {
        return played;
      }
    }
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: verifier DATA_FOLDER REPLAY...\n";
    return 2;
  }
  Diagnostics errors = play_sample(argv[1]).errors();
  for (const char* file : std::span{argv + 2, argv + argc}) {
    const Result<void> verified = verify_file(file);
    errors.insert(errors.end(), verified.errors().begin(), verified.errors().end());
  }
  std::cerr << to_string(errors);
  return errors.empty() ? 0 : 1;
}
