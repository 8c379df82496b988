#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/battle.hpp"
#include "cardtree/bot.hpp"
#include "core/sim/tally.hpp"

namespace cardtree::bots {
struct Policy;
}

namespace cardtree::sim {

inline constexpr std::uint64_t kMaxBattles = 1'000'000'000'000;

/// The seed of one battle of a simulation. Consecutive battles get seeds far apart, so that
/// simulations with nearby seeds share no battle.
constexpr std::uint64_t seed_of(std::uint64_t seed, BattleNumber battle) {
  return seed + (battle * 1'000'000'000);
}

/// A battle, and who plays it.
struct Trial {
  Encounter encounter;
  BotOptions bot{};
  /// For `learned` and `search`. `train` gives one to each trial that has none.
  std::shared_ptr<const bots::Policy> policy{};
};

/// A change whose worth is measured by playing each seed a second time.
struct Comparison {
  enum class Kind : std::uint8_t {
    /// `other` has one more copy of the subject.
    with,
    /// `other` has one copy fewer.
    without,
    /// `other` has the content before an edit.
    edit,
    /// `other` has another bot.
    bot,
  };

  Kind kind = Kind::edit;
  /// For `with` and `without`.
  const Definition* subject = nullptr;
  Trial other;
};

/// The battles from `first` up to, but not including, `end`.
struct Range {
  BattleNumber first = 0;
  BattleNumber end = 0;

  [[nodiscard]] std::uint64_t size() const { return end - first; }
};

/// Part `index`, from 1, of `parts` nearly equal ones.
Range shard(std::uint64_t battles, std::uint64_t index, std::uint64_t parts);

/// All that decides a simulation's results.
struct Plan {
  Trial trial;
  std::uint64_t seed = 0;
  /// The number of battles in all the shards together.
  std::uint64_t battles = 0;
  /// Commands to give before the bot takes over.
  std::vector<Command> opening{};
  bool breakdown = false;
  std::vector<Comparison> comparisons{};
  /// Whether to gather Evidence. The trial must then have a bot that learns.
  bool findings = false;
};

/// The same plan for the other of `learned` and `search`, with its first `battles` only. It keeps
/// the policies, and drops all but the comparisons of content.
Plan second_opinion(const Plan& plan, std::uint64_t battles);
/// The part of a second opinion that goes with this part of its plan.
Range share_of(const Plan& second, const Plan& plan, Range range);

/// The comparison with one more copy of a card, relic or potion, or with one fewer.
Result<Comparison> compare_copies(const Trial& trial, Comparison::Kind kind, std::string_view id);
/// The cards, relics and potions that the heroes bring, by section and full id.
Result<std::vector<const Definition*>> belongings(const Encounter& encounter);
/// The full ids of the definitions that only one of two battles has, or that differ between them.
std::vector<std::string> edited_definitions(const Encounter& before, const Encounter& after);

}  // namespace cardtree::sim
