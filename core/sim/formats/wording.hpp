#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/sim/report.hpp"

// The wording that all of a report's formats share.
namespace cardtree::sim {

/// By `Comparison::Kind`.
inline constexpr std::array<std::string_view, 4> kComparisonKinds{"with", "without", "edit", "bot"};

struct Measure {
  const char* key;
  const char* title;
  Distribution Tally::* values;
};

inline constexpr std::array<Measure, 3> kMeasures{{{"hp", "HP left", &Tally::hp},
                                                   {"turns", "Turns", &Tally::turns},
                                                   {"cards", "Cards played", &Tally::cards}}};

struct CreditColumn {
  const char* key;
  const char* title;
  Int128 Credit::* total;
};

inline constexpr std::array<CreditColumn, 4> kCreditColumns{
    {{"damage", "Damage", &Credit::damage},
     {"block", "Block", &Credit::block},
     {"healing", "Healing", &Credit::healing},
     {"harm", "Harm", &Credit::harm}}};

inline constexpr std::array<std::pair<const char*, std::uint64_t Offers::*>, 6> kOfferCounts{
    {{"offered", &Offers::offered},
     {"taken", &Offers::taken},
     {"takers", &Offers::takers},
     {"takers_won", &Offers::takers_won},
     {"passers", &Offers::passers},
     {"passers_won", &Offers::passers_won}}};

/// "1,000,000"
std::string grouped(std::uint64_t number);
/// "70.30%"
std::string percent(double share);
/// A change in a share, in percentage points: "+1.25".
std::string points(double change);
/// A change in a mean, and half its interval: "+0.58 ±0.21".
std::string with_margin(const Estimate& change);
/// "card" for "cards".
std::string_view kind_of(std::string_view section);

/// "battle", or "run" if runs were played.
std::string_view noun_of(const Report& report);
/// "1,000 battles by the random bot, seed 0", and whatever else sets the run apart.
std::string describe_run(const Report& report);
/// "One more Slash"
std::string describe(const Report& report, const ComparisonLabel& label);
/// "16 HP left"
std::string describe(const ExtremeInfo& info, const Record& record);
/// "40.00% lost, 2.00% drawn"; "" if none was drawn or fled.
std::string describe_endings(const Tally& tally);
/// What the second opinion came to, in a sentence; "" if there is none.
std::string describe_second(const Report& report);
/// The shell command that plays one of the battles again.
std::string rerun_command(const Report& report, BattleNumber battle);
/// "7, 1000000007 and 12 more"
std::string list_seeds(const Report& report, const Incidents& incidents, std::size_t most);

struct Problem {
  std::string what{};
  const Incidents* battles = nullptr;
};

/// The battles that faulted or reached the turn cap, those of comparisons included.
std::vector<Problem> problems(const Report& report);
Estimate win_rate_gain(const Report& report, const Pairing& pairing);
/// The indices of the comparisons in the order shown: the largest gain first.
std::vector<std::size_t> by_gain(const Tally& tally);
/// A run's figures in the order shown: floors, HP, the deck and gold first.
std::vector<std::pair<std::string, Moments>> figures_in_order(const RunTally& runs);
/// Where runs ended, the most common first.
std::vector<const decltype(RunTally::ends)::value_type*> ends_in_order(const RunTally& runs);
/// What was offered or gained: by section, and then the most valuable first.
std::vector<const decltype(RunTally::offers)::value_type*> offers_in_order(const RunTally& runs);
/// The breakdown in the order shown: cards, relics and potions first, each by what it did.
std::vector<const Credits::value_type*> ranked(const Credits& credits);

}  // namespace cardtree::sim
