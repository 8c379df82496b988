#include "core/sim/formats/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/output/terminal.hpp"

namespace cardtree::sim {
namespace {

std::string joined(const std::vector<std::string>& items, std::uint64_t total, std::size_t most) {
  const std::size_t shown = std::min(items.size(), most);
  std::string text;
  for (std::size_t place = 0; place < shown; ++place) {
    text += (place == 0 ? "" : ", ") + items[place];
  }
  return total > shown ? fmt::format("{} and {} more", text, grouped(total - shown)) : text;
}

template <typename Map>
std::vector<const typename Map::value_type*> entries_of(const Map& map) {
  std::vector<const typename Map::value_type*> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) {
    entries.push_back(&entry);
  }
  return entries;
}

bool has_own_budget(const BotOptions& bot) {
  return (bot.kind == BotKind::search || bot.enemy_kind == BotKind::search) &&
         bot.playouts != BotOptions{}.playouts;
}

}  // namespace

std::string grouped(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) {
    text.insert(end - 3, ",");
  }
  return text;
}

std::string percent(double share) { return fmt::format("{:.2f}%", 100 * share); }

std::string points(double change) { return fmt::format("{:+.2f}", 100 * change); }

std::string with_margin(const Estimate& change) {
  return fmt::format("{:+.2f} ±{:.2f}", change.value, change.high - change.value);
}

std::string_view kind_of(std::string_view section) {
  constexpr std::pair<std::string_view, std::string_view> kIrregular[] = {
      {"enemies", "enemy"}, {"heroes", "hero"}, {"statuses", "status"}, {"rules", "rules"}};
  for (const auto& [plural, singular] : kIrregular) {
    if (section == plural) {
      return singular;
    }
  }
  return section.substr(0, section.size() - (section.ends_with('s') ? 1 : 0));
}

std::string_view noun_of(const Report& report) { return report.tally.runs ? "run" : "battle"; }

std::string describe_run(const Report& report) {
  const std::uint64_t battles = report.tally.battles;
  std::string text =
      fmt::format("{} {}{} by the {} bot, seed {}", grouped(battles), noun_of(report),
                  battles == 1 ? "" : "s", to_string(report.bot.kind), report.seed);
  if (report.bot.enemy_kind) {
    text += fmt::format(", against the {} bot", to_string(*report.bot.enemy_kind));
  }
  if (!report.policy_file.empty()) {
    text += ", with the policy " + report.policy_file;
  }
  if (!report.heroes.empty()) {
    text += ", as " + joined(report.heroes, report.heroes.size(), report.heroes.size());
  }
  if (report.difficulty) {
    text += fmt::format(", at difficulty {}", *report.difficulty);
  }
  if (has_own_budget(report.bot)) {
    text += fmt::format(", {} playouts a decision", report.bot.playouts);
  }
  if (!report.opening.empty()) {
    text += fmt::format(", after \"{}\"", report.opening);
  }
  if (report.range.size() != report.planned) {
    text += fmt::format("; a shard of {}", grouped(report.planned));
  }
  if (!report.complete()) {
    text += fmt::format("; stopped before the planned {}", grouped(report.range.size()));
  }
  return text;
}

std::string describe(const Report& report, const ComparisonLabel& label) {
  switch (label.kind) {
    case Comparison::Kind::with:
      return "One more " + label.name;
    case Comparison::Kind::without:
      return fmt::format("Keeping one {}", label.name);
    case Comparison::Kind::bot:
      return fmt::format("The {} bot over {}", to_string(report.bot.kind), label.name);
    case Comparison::Kind::edit:
      break;
  }
  return label.edited.empty() ? "The edit, which changes nothing in this battle"
                              : "The edit to " + joined(label.edited, label.edited.size(), 4);
}

std::string describe(const ExtremeInfo& info, const Record& record) {
  const std::string_view unit = info.unit;
  return fmt::format("{} {}", record.value, record.value == 1 && unit == "turns" ? "turn" : unit);
}

std::string describe_endings(const Tally& tally) {
  if (tally.draws + tally.flights == 0) {
    return "";
  }
  const auto share = [&](std::uint64_t count) { return percent(ratio(count, tally.battles)); };
  return fmt::format("{} lost", share(tally.losses())) +
         (tally.draws != 0 ? fmt::format(", {} drawn", share(tally.draws)) : "") +
         (tally.flights != 0 ? fmt::format(", {} fled", share(tally.flights)) : "");
}

std::string describe_second(const Report& report) {
  if (report.second.empty()) {
    return "";
  }
  const Report& second = report.second.front();
  const Estimate wins = proportion(second.tally.wins, second.tally.battles);
  return fmt::format(
      "The {} bot played the first {} {}s too: it won {} ({} to {}), with {:.2f} HP left.",
      to_string(second.bot.kind), grouped(second.tally.battles), noun_of(second),
      percent(wins.value), percent(wins.low), percent(wins.high), second.tally.hp.mean());
}

std::string rerun_command(const Report& report, BattleNumber battle) {
  std::string command = "cardtree run " + shell_word(report.battle);
  for (const std::string& pack : report.packs) {
    command += " --pack " + shell_word(pack);
  }
  for (const std::string& hero : report.heroes) {
    command += " --hero " + shell_word(hero);
  }
  if (report.difficulty) {
    command += fmt::format(" --difficulty {}", *report.difficulty);
  }
  if (!report.opening.empty()) {
    command += " --do " + shell_word(report.opening);
  }
  command += fmt::format(" --bot {}", to_string(report.bot.kind));
  if (has_own_budget(report.bot)) {
    command += fmt::format(" --playouts {}", report.bot.playouts);
  }
  if (report.bot.enemy_kind) {
    command += fmt::format(" --enemy-bot {}", to_string(*report.bot.enemy_kind));
  }
  if (!report.policy_file.empty()) {
    command += " --policy " + shell_word(report.policy_file);
  }
  if (report.bot.training) {
    command += fmt::format(" --training {}", *report.bot.training);
  }
  if (report.bot.training_seed != 0) {
    command += fmt::format(" --training-seed {}", report.bot.training_seed);
  }
  return fmt::format("{} --seed {}", command, seed_of(report.seed, battle));
}

std::string list_seeds(const Report& report, const Incidents& incidents, std::size_t most) {
  std::vector<std::string> seeds;
  seeds.reserve(incidents.first.size());
  for (const BattleNumber battle : incidents.first) {
    seeds.push_back(std::to_string(seed_of(report.seed, battle)));
  }
  return joined(seeds, incidents.count, most);
}

std::vector<Problem> problems(const Report& report) {
  std::vector<Problem> found;
  const auto note = [&](const std::string& what, const Incidents& battles) {
    if (battles.count != 0) {
      found.push_back(
          {.what = fmt::format("{} {}", grouped(battles.count), what), .battles = &battles});
    }
  };
  const Tally& tally = report.tally;
  note("reached the turn cap and count as losses", tally.capped);
  note("faulted and count as losses", tally.faulted);
  for (const auto& [message, kind] : tally.faults) {
    note(fmt::format("of them: {}{}{}", kind.where, kind.where.empty() ? "" : ": ", message),
         kind.battles);
  }
  for (std::size_t place = 0; place < report.comparisons.size(); ++place) {
    const std::string other =
        fmt::format(" in the paired run for \"{}\"", describe(report, report.comparisons[place]));
    note("reached the turn cap" + other, tally.pairings[place].capped);
    note("faulted" + other, tally.pairings[place].faulted);
  }
  return found;
}

Estimate win_rate_gain(const Report& report, const Pairing& pairing) {
  return paired_change(pairing.gained.count, pairing.lost.count, report.tally.battles);
}

std::vector<std::size_t> by_gain(const Tally& tally) {
  std::vector<std::size_t> places(tally.pairings.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places, {}, [&](std::size_t place) {
    const Pairing& pairing = tally.pairings[place];
    return std::tuple{Int128{pairing.lost.count} - pairing.gained.count, -pairing.hp.sum, place};
  });
  return places;
}

std::vector<std::pair<std::string, Moments>> figures_in_order(const RunTally& runs) {
  std::vector<std::pair<std::string, Moments>> order{runs.figures.begin(), runs.figures.end()};
  std::ranges::sort(order, {}, [](const auto& figure) {
    constexpr std::array<std::string_view, 4> kFirst{"floors", "hp", "deck_size", "gold"};
    return std::pair{std::ranges::find(kFirst, figure.first) - kFirst.begin(), figure.first};
  });
  return order;
}

std::vector<const decltype(RunTally::ends)::value_type*> ends_in_order(const RunTally& runs) {
  auto order = entries_of(runs.ends);
  std::ranges::sort(order, {}, [](const auto* entry) {
    return std::pair{-static_cast<std::int64_t>(entry->second.runs), entry->first};
  });
  return order;
}

std::vector<const decltype(RunTally::offers)::value_type*> offers_in_order(const RunTally& runs) {
  auto order = entries_of(runs.offers);
  std::ranges::sort(order, {}, [](const auto* entry) {
    const std::optional<Estimate> worth = entry->second.worth();
    return std::tuple{entry->first.first, !worth, worth ? -worth->value : 0, entry->first.second};
  });
  return order;
}

std::vector<const Credits::value_type*> ranked(const Credits& credits) {
  auto order = entries_of(credits);
  std::ranges::sort(order, {}, [](const Credits::value_type* entry) {
    constexpr std::array<std::string_view, 4> kFirst{"cards", "relics", "potions", "statuses"};
    const auto& [key, credit] = *entry;
    const auto group = std::ranges::find(kFirst, key.first) - kFirst.begin();
    return std::tuple{group, -(credit.damage + credit.block + credit.healing + credit.harm), key};
  });
  return order;
}

}  // namespace cardtree::sim
