#include "core/sim/formats/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cardtree/replay.hpp"
#include "core/base/files.hpp"
#include "core/output/terminal.hpp"
#include "core/sim/formats/wording.hpp"

namespace cardtree::sim {
namespace {

/// Fewer pairs than this prove nothing, whatever their interval.
constexpr std::uint64_t kLeastPairs = 30;

/// What a change adds.
struct Gain {
  Estimate wins{};
  Estimate hp{};

  /// The win rate decides, and the HP where that shows nothing.
  [[nodiscard]] bool is_harm() const { return wins.high < 0 || (wins.value <= 0 && hp.high < 0); }
  [[nodiscard]] std::string text() const {
    return fmt::format("{} points ({} to {}) and {} HP", points(wins.value), points(wins.low),
                       points(wins.high), with_margin(hp));
  }
};

Gain gain_of(const Report& report, std::size_t comparison) {
  const Pairing& pairing = report.tally.pairings[comparison];
  return {.wins = win_rate_gain(report, pairing), .hp = pairing.hp.mean(report.tally.battles)};
}

int sign_of(const Estimate& change) { return (change.low > 0 ? 1 : 0) - (change.high < 0 ? 1 : 0); }

/// Whether they say different things, and lie further apart than chance would put them.
bool contradict(const Estimate& first, const Estimate& second) {
  return sign_of(first) != sign_of(second) && difference(first, second).excludes_zero();
}

void find_combos(const Evidence& evidence, std::vector<Finding>& found) {
  for (const auto& [ids, combo] : evidence.combos) {
    const auto is_its_core = [&, &ids = ids](const auto& other) {
      return other.first != ids && std::ranges::includes(ids, other.first);
    };
    if (std::ranges::any_of(evidence.combos, is_its_core)) {
      continue;
    }
    found.push_back({.kind = Finding::Kind::endless_combo,
                     .subjects = ids,
                     .text = fmt::format(
                         "An endless combo: {} can be played without end in one turn.", combo.name),
                     .example = &combo.example});
  }
}

/// What `search` makes of a card that `learned` is better off without.
std::string second_view_of_offer(const Report& report, const std::string& id) {
  const Report& searched =
      report.bot.kind == BotKind::search || report.second.empty() ? report : report.second.front();
  if (searched.bot.kind != BotKind::search || !searched.tally.runs) {
    return "";
  }
  const auto found = searched.tally.runs->offers.find({"cards", id});
  if (found == searched.tally.runs->offers.end() || found->second.offered == 0) {
    return "";
  }
  const Offers& offers = found->second;
  const std::uint64_t first_offers = offers.takers + offers.passers;
  const bool disagrees = proportion(offers.takers, first_offers).low > 1.0 / 3;
  return fmt::format(" The search bot {}took it at {} of {} first offers.",
                     disagrees ? "disagrees: it " : "", offers.takers, first_offers);
}

void find_bad_offers(const Report& report, const Evidence& evidence, std::vector<Finding>& found) {
  for (const auto& [id, trials] : evidence.offers) {
    const Gain gain{.wins = paired_change(trials.gained, trials.lost, trials.pairs),
                    .hp = trials.hp.mean(trials.pairs)};
    // Most cards only thin out a good deck. One that helps a weak deck has its place.
    const bool helps_early = trials.gained_early > trials.lost_early;
    if (trials.pairs >= kLeastPairs && gain.is_harm() && !helps_early) {
      found.push_back(
          {.kind = Finding::Kind::not_worth_taking,
           .subjects = {id},
           .text = fmt::format("{} is not worth taking: over {} rewards, taking it rather "
                               "than nothing gave the learned bot {}.{}",
                               trials.name, grouped(trials.pairs), gain.text(),
                               second_view_of_offer(report, id)),
           .example = trials.example ? &*trials.example : nullptr});
    }
  }
}

void find_bad_copies(const Report& report, std::vector<Finding>& found) {
  for (std::size_t place = 0; place < report.comparisons.size(); ++place) {
    const ComparisonLabel& label = report.comparisons[place];
    const std::optional<Example>& example = report.tally.pairings[place].example;
    if (const Gain gain = gain_of(report, place);
        example && report.tally.battles >= kLeastPairs && gain.is_harm()) {
      found.push_back(
          {.kind = Finding::Kind::not_worth_taking,
           .subjects = {label.subject},
           .text = fmt::format("{} is not worth taking here: {} gave the {} bot {}.", label.name,
                               label.kind == Comparison::Kind::with ? "one more" : "keeping one",
                               to_string(report.bot.kind), gain.text()),
           .example = &*example,
           .comparison = place});
    }
  }
}

void find_disagreements(const Report& report, const Report& second, std::vector<Finding>& found) {
  // `search` is the better player, so a small gap in the win rate is to be expected.
  constexpr double kWidestUsualGap = 0.05;
  const auto disagree = [&](const std::string& on, const std::string& own, const std::string& its) {
    return fmt::format("The bots disagree on {}: {} by {}, and {} by {} over {} {}s.", on, own,
                       to_string(report.bot.kind), its, to_string(second.bot.kind),
                       grouped(second.tally.battles), noun_of(second));
  };
  const Estimate own_wins = proportion(report.tally.wins, report.tally.battles);
  const Estimate its_wins = proportion(second.tally.wins, second.tally.battles);
  if (const Estimate gap = difference(own_wins, its_wins);
      gap.excludes_zero() && std::abs(gap.value) > kWidestUsualGap) {
    found.push_back(
        {.text = disagree("the win rate", percent(own_wins.value), percent(its_wins.value))});
  }
  // The second opinion has the same comparisons, but for those of bots.
  std::size_t its_place = 0;
  for (std::size_t place = 0; place < report.comparisons.size(); ++place) {
    const ComparisonLabel& label = report.comparisons[place];
    if (label.kind == Comparison::Kind::bot || its_place == second.comparisons.size()) {
      continue;
    }
    const Gain own = gain_of(report, place);
    const Gain its = gain_of(second, its_place++);
    if (contradict(own.wins, its.wins) || contradict(own.hp, its.hp)) {
      found.push_back(
          {.subjects = label.subject.empty() ? label.edited : std::vector{label.subject},
           .text = disagree('"' + describe(report, label) + '"', own.text(), its.text()),
           .comparison = place});
    }
  }
}

}  // namespace

std::string_view to_string(Finding::Kind kind) {
  constexpr std::array<std::string_view, 3> kNames{"endless_combo", "not_worth_taking",
                                                   "disagreement"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::vector<Finding> findings_of(const Report& report) {
  std::vector<Finding> found;
  if (const std::optional<Evidence>& evidence = report.tally.evidence) {
    find_combos(*evidence, found);
    find_bad_offers(report, *evidence, found);
    find_bad_copies(report, found);
  }
  for (const Report& second : report.second) {
    if (std::min(second.tally.battles, report.tally.battles) > 1) {
      find_disagreements(report, second, found);
    }
  }
  return found;
}

std::vector<Exhibit> exhibits_of(const Report& report, const Finding& finding, std::size_t place) {
  if (finding.example == nullptr) {
    return {};
  }
  const std::string& id = finding.subjects.front();
  std::string stem = fmt::format("{}-{}", place + 1, id.substr(id.find(':') + 1, 60));
  std::ranges::replace_if(
      stem,
      [](char letter) {
        return std::string_view{"abcdefghijklmnopqrstuvwxyz0123456789-"}.find(letter) ==
               std::string_view::npos;
      },
      '_');
  if (finding.kind == Finding::Kind::endless_combo) {
    return {{stem + "-combo.replay", "the combo", finding.example->commands}};
  }
  const auto is = [&](Comparison::Kind kind) {
    return finding.comparison && report.comparisons[*finding.comparison].kind == kind;
  };
  return {{stem + "-with.replay", "with it", finding.example->commands, is(Comparison::Kind::with)},
          {stem + "-without.replay", "without it", finding.example->commands_without,
           is(Comparison::Kind::without)}};
}

std::string watch_command(std::string_view folder, const Exhibit& exhibit) {
  return "cardtree play --replay " + shell_word(fmt::format("{}/{}", folder, exhibit.file));
}

Result<void> write_exhibits(const Plan& plan, const Report& report,
                            const std::filesystem::path& folder) {
  const std::vector<Finding> findings = findings_of(report);
  for (std::size_t place = 0; place < findings.size(); ++place) {
    const Finding& finding = findings[place];
    for (const Exhibit& exhibit : exhibits_of(report, finding, place)) {
      const Trial& trial =
          exhibit.is_of_other ? plan.comparisons[finding.comparison.value_or(0)].other : plan.trial;
      auto recording =
          Recording::start(trial.encounter, seed_of(plan.seed, finding.example->battle));
      const auto commands = parse_commands(exhibit.commands);
      if (!recording || !commands) {
        return recording ? commands.errors() : recording.errors();
      }
      for (const Command& command : *commands) {
        // The replay keeps a last command that faults.
        static_cast<void>(recording->apply(command));
      }
      const Result<void> made = make_folder(folder);
      if (auto written = made ? write_replay(folder / exhibit.file, recording->replay()) : made;
          !written) {
        return written;
      }
    }
  }
  return {};
}

}  // namespace cardtree::sim
