// Checks that the view's costs scale: each figure is a ratio within this one run.

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "cardtree/animator.hpp"
#include "cardtree/bot.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"
#include "view/stage/stage.hpp"

namespace cardtree {
namespace {

/// Each round of a barrage is three nodes: an attack, a trigger and its damage. With
/// `overlapping`, the pack has a pace, and each cue has to hold for the round before it.
Content barrage_content(bool overlapping) {
  const test::ScratchFolder folder;
  folder.write("pack.json", overlapping ? R"({"pack": {"id": "barrage", "format": 1, "pace": {}},
    "action_animations": {"cast": "flurry"}})"
                                        : R"({"pack": {"id": "barrage", "format": 1}})");
  folder.write("barrage.json", R"({
    "cards": {"small": {"target": "enemy", "effects": [{"repeat": 3330, "effects": [{"attack": 1}]}]},
              "large": {"target": "enemy", "effects": [{"repeat": 33300, "effects": [{"attack": 1}]}]},
              "jab": {"target": "enemy", "effects": [{"attack": 1}]}},
    "relics": {"echo": {"animation": "glow", "triggers": [{"after": "attack", "effects": [{"damage": 1, "to": "event.target"}]}]}},
    "battles": {"barrage": {"heroes": [{"hp": 9, "deck": ["small", "large", "jab"], "relics": ["echo"]}],
                            "enemies": [{"hp": 1000000}]}}})");
  return test::load_folder(folder.path());
}

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The best times of two jobs, run in turn so that both meet the same noise.
std::pair<double, double> race(const std::function<void()>& first,
                               const std::function<void()>& second) {
  std::pair best{1e9, 1e9};
  for (int round = 0; round < 15; ++round) {
    best = {std::min(best.first, seconds_for(first)), std::min(best.second, seconds_for(second))};
  }
  return best;
}

bool within(std::string_view what, double ratio, double most) {
  fmt::print("{}: {:.2f} times, at most {:g}: {}\n", what, ratio, most,
             ratio <= most ? "ok" : "FAILED");
  return ratio <= most;
}

bool walk_is_linear(const Content& content) {
  const Looks looks = test::must(Looks::load(content));
  const Opening opening =
      test::must(Battle::start(test::must(Encounter::link(content, "barrage")), 0));
  const auto tree_of = [&](std::string_view command) {
    return test::must(Battle{opening.battle}.apply(test::must(parse_command(command))));
  };
  const ActionTree small = tree_of("play small 0");
  const ActionTree large = tree_of("play large 0");
  const auto walk = [&](const ActionTree& tree) {
    Animator animator{looks, opening.battle.snapshot()};
    animator.push(tree);
    while (animator.busy()) {
      animator.advance(1000);
    }
  };
  const auto [ten_small, one_large] = race(
      [&] {
        for (int left = 10; left > 0; --left) {
          walk(small);
        }
      },
      [&] { walk(large); });
  fmt::print("to mirror, time and play a node: {:.2f} µs\n",
             one_large * 1e6 / static_cast<double>(large.nodes.size()));
  return within(fmt::format("walking {} nodes against {}", large.nodes.size(), small.nodes.size()),
                10 * one_large / ten_small, 12);
}

bool seeking_is_flat(const Content& content) {
  Opening opening = test::must(Battle::start(test::must(Encounter::link(content, "barrage")), 0));
  Animator animator{test::must(Looks::load(content)), opening.before};
  animator.push(opening.tree);
  for (int turn = 0; turn < 100; ++turn) {
    for (const Command& command : test::must(parse_commands("play jab 0; end"))) {
      animator.push(test::must(opening.battle.apply(command)));
    }
  }
  view::Stage stage{animator};
  const auto scrub = [&](std::size_t first) {
    for (std::size_t step = 0; step < 200; ++step) {
      animator.seek(animator.start_of(first + step * 7 % 10) + 300);
      (void)stage.draw();
    }
  };
  const auto [early, late] = race([&] { scrub(5); }, [&] { scrub(189); });
  return within("seeking in turn 95 against turn 3", late / early, 2);
}

void watch_battle(const Encounter& encounter, const Looks& looks, std::uint64_t seed) {
  Opening opening = test::must(Battle::start(encounter, seed));
  Animator animator{looks, encounter, opening.before};
  view::Stage stage{animator};
  animator.push(opening.tree);
  Bot bot{{.kind = *parse_bot("random")}, seed};
  while (const auto command = bot.next(opening.battle)) {
    animator.push(test::must(opening.battle.apply(*command)));
  }
  // It is left a little before its end, as when a player quits.
  while (animator.now() + 800 < animator.end()) {
    animator.advance(400);
    (void)stage.draw();
    stage.take_sounds();
  }
}

bool memory_is_flat() {
  const Content content = test::load_sample();
  const Looks looks = test::must(Looks::load(content));
  const Encounter encounter = test::must(Encounter::link(content, "sample"));
  const auto heap_in_use = [] {
    return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
  };
  double early = 0;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
    watch_battle(encounter, looks, seed);
    early = seed == 100 ? heap_in_use() : early;
  }
  const double late = heap_in_use();
  fmt::print("heap in use: {:.0f} KiB after 100 battles, {:.0f} KiB after 1,000\n", early / 1024,
             late / 1024);
  return within("memory after 1,000 battles against 100", late / early, 1.01);
}

}  // namespace
}  // namespace cardtree

int main() {
  const cardtree::Content content = cardtree::barrage_content(false);
  bool passed = cardtree::walk_is_linear(content);
  fmt::print("with a pace, and a hold at every cue:\n");
  passed = cardtree::walk_is_linear(cardtree::barrage_content(true)) && passed;
  passed = cardtree::seeking_is_flat(content) && passed;
  passed = cardtree::memory_is_flat() && passed;
  return passed ? 0 : 1;
}
