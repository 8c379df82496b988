#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cardtree/result.hpp"
#include "core/sim/statistics.hpp"

// What is kept of the battles played. Each `merge` is commutative and associative, and each size is
// bounded: that is why threads and shards change nothing, and memory stays flat.
namespace cardtree::sim {

/// A battle's place in its simulation, from 0.
using BattleNumber = std::uint64_t;

/// How one battle ended. Any but a win leaves 0 HP.
struct BattleResult {
  enum class Kind : std::uint8_t { win, loss, draw, flight, capped, fault };

  Kind kind = Kind::fault;
  std::int64_t hp = 0;
  std::int64_t enemy_hp = 0;
  int turns = 0;
  int cards = 0;

  [[nodiscard]] bool won() const { return kind == Kind::win; }
};

/// How many battles had something happen, and the first few of them.
struct Incidents {
  static constexpr std::size_t kNamed = 20;

  std::uint64_t count = 0;
  /// In rising order.
  std::vector<BattleNumber> first{};

  /// Battles must come in rising order.
  void add(BattleNumber battle);
  void merge(const Incidents& other);
};

/// The battles that ended in one fault.
struct FaultKind {
  /// "file:line:column" in the first of them.
  std::string where{};
  Incidents battles{};
};

enum class Extreme : std::uint8_t {
  best_win,
  closest_win,
  closest_loss,
  worst_loss,
  longest,
  shortest,
};

struct ExtremeInfo {
  Extreme extreme;
  const char* key;
  const char* title;
  const char* unit;
  bool highest;
};

inline constexpr std::array<ExtremeInfo, 6> kExtremes{{
    {Extreme::best_win, "best_win", "Best win", "HP left", true},
    {Extreme::closest_win, "closest_win", "Closest win", "HP left", false},
    {Extreme::closest_loss, "closest_loss", "Closest loss", "enemy HP left", false},
    {Extreme::worst_loss, "worst_loss", "Worst loss", "enemy HP left", true},
    {Extreme::longest, "longest", "Longest", "turns", true},
    {Extreme::shortest, "shortest", "Shortest", "turns", false},
}};

/// The earliest battle with an extreme value.
struct Record {
  std::int64_t value = 0;
  BattleNumber battle = 0;
};

/// What one card, relic or other holder of rules did, summed over the battles.
struct Credit {
  std::string name{};
  /// Its `cast` and `trigger` nodes.
  std::uint64_t acted = 0;
  /// The battles in which it acted, and how many of those were won.
  std::uint64_t battles = 0;
  std::uint64_t wins = 0;
  /// HP that the enemies lost.
  Int128 damage = 0;
  /// Block and HP that the heroes' side gained, and HP that it lost.
  Int128 block = 0;
  Int128 healing = 0;
  Int128 harm = 0;

  void merge(const Credit& other);
  bool operator==(const Credit&) const = default;
};

/// By section and full id.
using Credits = std::map<std::pair<std::string, std::string>, Credit>;

/// How often one card, relic or potion was offered and gained, summed over the runs.
struct Offers {
  std::string name{};
  std::uint64_t offered = 0;
  std::uint64_t taken = 0;
  /// The runs that took it when it was first offered, those that passed it over, and their wins.
  std::uint64_t takers = 0;
  std::uint64_t takers_won = 0;
  std::uint64_t passers = 0;
  std::uint64_t passers_won = 0;

  void merge(const Offers& other);
  /// The takers' win rate less the passers'. None unless there are both.
  [[nodiscard]] std::optional<Estimate> worth() const;
};

/// The runs that were not won and ended on one floor, in one battle or room.
struct RunEnds {
  std::string name{};
  std::uint64_t runs = 0;
};

/// What is kept of runs, beside what is kept of any battle. A run counts as one battle there.
struct RunTally {
  /// Each as the run ends, by its name.
  std::map<std::string, Moments> figures{};
  /// By floor, and by the key of the battle or the full id of the room.
  std::map<std::pair<std::int64_t, std::string>, RunEnds> ends{};
  /// By section and full id.
  std::map<std::pair<std::string, std::string>, Offers> offers{};

  void merge(const RunTally& other);
};

/// A battle that shows a finding.
struct Example {
  BattleNumber battle = 0;
  /// All its commands, as `--do` takes them.
  std::string commands{};
  /// For a card that does harm, those of the same battle without it.
  std::string commands_without{};
};

/// Keeps the earlier battle.
void merge(std::optional<Example>& example, const std::optional<Example>& other);

/// Runs that were played on twice from a reward: after taking nothing, and after taking one card.
struct OfferTrials {
  std::string name{};
  std::uint64_t pairs = 0;
  /// Won only with the card, and only without it.
  std::uint64_t gained = 0;
  std::uint64_t lost = 0;
  /// The same, for the rewards of a run's first few battles.
  std::uint64_t gained_early = 0;
  std::uint64_t lost_early = 0;
  Moments hp{};
  /// The first in which the card did harm.
  std::optional<Example> example{};

  void add(const BattleResult& without, const BattleResult& with, bool is_early);
};

/// What only the findings need.
struct Evidence {
  static constexpr std::size_t kMostCombos = 32;

  struct Combo {
    /// The names of its cards.
    std::string name{};
    Example example{};
  };

  /// By the full ids of their cards: the `kMostCombos` that sort first.
  std::map<std::vector<std::string>, Combo> combos{};
  /// By the card's full id.
  std::map<std::string, OfferTrials> offers{};

  void merge(const Evidence& other);
};

/// The same seeds played before and after a change.
struct Pairing {
  std::uint64_t wins_before = 0;
  /// Won only after the change, and only before it.
  Incidents gained{};
  Incidents lost{};
  /// The value after the change, minus the value before it.
  Moments hp{};
  Moments turns{};
  /// These count the battles of the comparison's `other` trial.
  Incidents capped{};
  Incidents faulted{};
  /// With findings, the first battle in which the copy of a card did harm.
  std::optional<Example> example{};

  [[nodiscard]] std::uint64_t wins_after() const { return wins_before + gained.count - lost.count; }
  void add(BattleNumber battle, const BattleResult& before, const BattleResult& after);
  void merge(const Pairing& other);
};

struct Tally {
  static constexpr std::size_t kFaultKinds = 32;

  std::uint64_t battles = 0;
  /// For the heroes' side.
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t flights = 0;
  Distribution hp{};
  Distribution turns{};
  Distribution cards{};
  /// In the order of `kExtremes`.
  std::array<std::optional<Record>, kExtremes.size()> records{};
  Incidents capped{};
  Incidents faulted{};
  /// By message: the `kFaultKinds` that sort first.
  std::map<std::string, FaultKind> faults{};
  Credits credits{};
  /// One for each of the plan's comparisons.
  std::vector<Pairing> pairings{};
  /// Only if runs were played.
  std::optional<RunTally> runs{};
  /// Only if findings were asked for.
  std::optional<Evidence> evidence{};

  /// Those that the enemies won.
  [[nodiscard]] std::uint64_t losses() const {
    return battles - wins - draws - flights - capped.count - faulted.count;
  }
  /// Battles must come in rising order.
  void add(BattleNumber battle, const BattleResult& ending);
  void explain_fault(BattleNumber battle, const Diagnostic& fault);
  void merge(const Tally& other);
};

}  // namespace cardtree::sim
