#pragma once

#include <cstdint>
#include <vector>

#include "cardtree/battle.hpp"
#include "core/content/schema.hpp"

namespace cardtree {

/// The schema of an entry of `gauntlets`.
const Schema& gauntlet_schema();
/// Every fault in that section.
Diagnostics check_gauntlets(const Content& content);

/// Null if the battle has a party, or a hero who is written out with no id.
const Definition* only_hero_of(const Content& content, const Definition& battle);
/// The battle with this hero in place of its own; as it is, if `hero` is null.
Result<Encounter> link_with_hero(const Content& content, const Definition& battle,
                                 const Definition* hero);

/// Where a player stands in a gauntlet: a row of battles that carries the heroes on, with rewards
/// between them. All that is random in it follows from its seed.
class GauntletRun {
 public:
  /// With no hero, the gauntlet's first, else those of its first battle.
  static Result<GauntletRun> start(const Content& content, const Definition& gauntlet,
                                   const Definition* hero, std::uint64_t seed);
  /// Reads what `progress` wrote.
  static Result<GauntletRun> resume(const Content& content, const Json& progress);
  /// What a save needs besides the current battle.
  [[nodiscard]] Json progress() const;

  [[nodiscard]] const Definition& gauntlet() const { return *gauntlet_; }
  /// Null for those of the first battle.
  [[nodiscard]] const Definition* hero() const { return hero_; }
  /// The current battle's place, from 0, and how many there are.
  [[nodiscard]] int stage() const { return stage_; }
  [[nodiscard]] int length() const;
  [[nodiscard]] bool is_last() const { return stage_ + 1 == length(); }
  [[nodiscard]] std::uint64_t battle_seed() const;

  /// The first battle, before any `advance`.
  [[nodiscard]] Result<Encounter> first_encounter() const;
  /// What a win offers, one list for each pick: cards, then relics and potions. None is empty, and
  /// no relic that a hero holds is in one.
  [[nodiscard]] std::vector<std::vector<const Definition*>> offers(const Battle& won) const;
  /// Moves on from a win that is not the last, and sets the next battle up.
  Result<Encounter> advance(const Battle& won, const std::vector<const Definition*>& rewards);

 private:
  GauntletRun(Content content, const Definition& gauntlet, std::uint64_t seed);

  [[nodiscard]] const Definition& battle_at(int stage) const;

  Content content_;
  const Definition* gauntlet_;
  const Definition* hero_ = nullptr;
  std::uint64_t seed_;
  int stage_ = 0;
};

}  // namespace cardtree
