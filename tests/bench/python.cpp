#include <fmt/core.h>
#include <unistd.h>

#include "core/battle/playout.hpp"
#include "tests/support/process.hpp"

// A step of the Python environments against the same command in C++. With no argument, this starts
// tests/python/bench.py. That records episodes, and runs this again under callgrind to play them.
namespace cardtree {
namespace {

struct Episode {
  std::uint64_t seed = 0;
  std::vector<Command> commands{};
};

void play(Battle& battle, const std::vector<Episode>& episodes) {
  for (const Episode& episode : episodes) {
    bool is_fine = static_cast<bool>(restart(battle, episode.seed));
    for (const Command& command : episode.commands) {
      is_fine = is_fine && battle.apply(command, Detail::none);
    }
    if (!is_fine) {
      throw std::runtime_error{"a recorded command was refused"};
    }
  }
}

/// callgrind writes its count at each call of `getppid`.
void count(const Json& recorded) {
  const std::array<std::filesystem::path, 1> folders{recorded["pack"].text()};
  const Content content = *Content::load(folders, {.data_folder = CARDTREE_DATA_DIR});
  Battle battle = Battle::start(*Encounter::link(content, recorded["id"].text()), 0)->battle;
  std::vector<Episode> episodes;
  for (const Json& episode : recorded["episodes"].items()) {
    episodes.push_back(
        {std::stoull(episode["seed"].text()), *parse_commands(episode["commands"].text())});
  }
  play(battle, episodes);
  getppid();
  play(battle, episodes);
  getppid();
}

}  // namespace
}  // namespace cardtree

int main(int argc, char** argv) {
  if (argc == 2) {
    const cardtree::Json recordings = *cardtree::read_json(argv[1]);
    for (const cardtree::Json& recorded : recordings.items()) {
      cardtree::count(recorded);
    }
    return 0;
  }
  const cardtree::test::Finished run =
      cardtree::test::run_process({CARDTREE_SOURCE_DIR "/tests/python/bench", argv[0]});
  fmt::print("{}{}", run.out, run.err);
  return run.status;
}
