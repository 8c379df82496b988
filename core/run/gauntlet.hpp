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

/// The battle's one hero. Null if it has several, or if its hero is written out with no id.
const Definition* only_hero_of(const Content& content, const Definition& battle);
/// The battle with this hero in place of its own; as it is, if `hero` is null.
Result<Encounter> link_with_hero(const Content& content, const Definition& battle,
                                 const Definition* hero);

/// A player's progress through a gauntlet: a row of battles with the same heroes, and rewards
/// between them. Its seed decides everything random in it.
class GauntletRun {
 public:
  /// If `hero` is null, it uses the first of the gauntlet's `heroes`. If the gauntlet lists none,
  /// it uses the heroes of the first battle.
  static Result<GauntletRun> start(const Content& content, const Definition& gauntlet,
                                   const Definition* hero, std::uint64_t seed);
  /// Reads what `progress` wrote.
  static Result<GauntletRun> resume(const Content& content, const Json& progress);
  /// What a save needs besides the current battle.
  [[nodiscard]] Json progress() const;

  [[nodiscard]] const Definition& gauntlet() const { return *gauntlet_; }
  /// Null if the run uses the heroes of the first battle.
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
