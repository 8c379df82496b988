#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "cardtree/animator.hpp"
#include "cardtree/bot.hpp"
#include "tests/support/loading.hpp"

namespace cardtree::test {

/// How long the sample's commands take on the virtual clock. A test holds the figures, and a
/// benchmark prints them.
class SamplePace {
 public:
  /// The greedy bot plays each of the sample's battles from this many seeds.
  explicit SamplePace(std::uint64_t seeds) {
    for (const Definition* battle : content_.all(Section::battles)) {
      const Encounter encounter = must(Encounter::link(content_, battle->id));
      for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        watch(encounter, seed);
      }
    }
    std::ranges::sort(cards);
    std::ranges::sort(enemy_phases);
  }

  /// One command of this many attacks, each of which sets Ember off.
  [[nodiscard]] Millis combo(int hits) const {
    Opening opening = must(Battle::start(must(Encounter::link(content_, "sample")), 0));
    Animator animator{looks_, opening.battle.encounter(), opening.battle.snapshot()};
    for (const Command& command : must(parse_commands(combo_commands(hits)))) {
      animator.push(must(opening.battle.apply(command)));
    }
    return animator.timeline(animator.tree_count() - 1).length();
  }

  static std::string combo_commands(int hits) {
    return fmt::format(R"(sandbox {{"set": "enemies.first.max_hp", "value": 9000}};
      sandbox {{"set": "enemies.first.hp", "value": 9000}};
      sandbox {{"repeat": {}, "effects": [{{"attack": 1, "to": "enemies.first"}}]}})",
                       hits);
  }

  static Millis median(const std::vector<Millis>& sorted) { return sorted.at(sorted.size() / 2); }

  /// The length of each command that played a card, from the shortest.
  std::vector<Millis> cards;
  /// The same for each whole command in which the enemies acted, with its discard and its draw.
  std::vector<Millis> enemy_phases;

 private:
  void watch(const Encounter& encounter, std::uint64_t seed) {
    Opening opening = must(Battle::start(encounter, seed));
    Animator animator{looks_, encounter, opening.battle.snapshot()};
    Bot bot{{.kind = *parse_bot("greedy")}, seed};
    while (const auto command = bot.next(opening.battle)) {
      animator.push(must(opening.battle.apply(*command)));
      const std::size_t last = animator.tree_count() - 1;
      const auto is_enemy_phase = [](const Node& node) { return node.action->id == "enemy_phase"; };
      if (std::ranges::any_of(animator.tree(last).nodes, is_enemy_phase)) {
        enemy_phases.push_back(animator.timeline(last).length());
      } else if (command->kind == Command::Kind::play) {
        cards.push_back(animator.timeline(last).length());
      }
    }
  }

  Content content_ = load_sample();
  Looks looks_ = must(Looks::load(content_));
};

}  // namespace cardtree::test
