#include "app/sim/options.hpp"

#include <algorithm>
#include <charconv>

namespace cardtree::app {
namespace {

constexpr std::uint64_t kDefaultBattles = 1000;
constexpr unsigned kMaxThreads = 1024;

using ComparisonKind = sim::Comparison::Kind;

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && stop == text.data() + text.size() ? std::optional{number}
                                                                   : std::nullopt;
}

Result<Encounter> load_encounter(const std::vector<std::filesystem::path>& packs,
                                 const SimOptions& options) {
  const auto content = load_packs(packs);
  if (!content) {
    return content.errors();
  }
  return Encounter::link(*content, options.subjects.front(), options.party.overrides());
}

Result<void> add_copy_comparisons(const SimOptions& options, sim::Plan& plan) {
  std::vector<std::pair<ComparisonKind, std::string>> wanted;
  wanted.reserve(options.with.size() + options.without.size());
  for (const std::string& id : options.with) {
    wanted.emplace_back(ComparisonKind::with, id);
  }
  for (const std::string& id : options.without) {
    wanted.emplace_back(ComparisonKind::without, id);
  }
  if (options.worth) {
    const auto brought = sim::belongings(plan.trial.encounter);
    if (!brought) {
      return brought.errors();
    }
    for (const Definition* definition : *brought) {
      wanted.emplace_back(ComparisonKind::without, definition->full_id);
    }
  }
  for (const auto& [kind, id] : wanted) {
    auto comparison = sim::compare_copies(plan.trial, kind, id);
    if (!comparison) {
      return comparison.errors();
    }
    const auto is_the_same = [&](const sim::Comparison& earlier) {
      return earlier.kind == comparison->kind && earlier.subject == comparison->subject;
    };
    if (std::ranges::none_of(plan.comparisons, is_the_same)) {
      plan.comparisons.push_back(*std::move(comparison));
    }
  }
  return {};
}

Result<void> add_comparisons(const SimOptions& options, sim::Plan& plan) {
  if (!options.against.empty()) {
    auto before = load_encounter(options.against, options);
    if (!before) {
      return before.errors();
    }
    plan.comparisons.push_back({.kind = ComparisonKind::edit,
                                .other = {.encounter = *std::move(before), .bot = plan.trial.bot}});
  }
  if (const auto kind = parse_bot(options.against_bot)) {
    sim::Trial other = plan.trial;
    other.bot.kind = *kind;
    plan.comparisons.push_back({.kind = ComparisonKind::bot, .other = std::move(other)});
  }
  return add_copy_comparisons(options, plan);
}

}  // namespace

void SimOptions::describe(Flags& flags) {
  flags.add("BATTLE", subjects, "The id of a battle or a run; with --merge, the shards' files")
      .required();
  add_pack_flag(flags, packs);
  flags.add("--battles", battles, std::uint64_t{1}, sim::kMaxBattles,
            "How many to play, over all shards (default: 1000)");
  flags.add("--runs", battles, std::uint64_t{1}, sim::kMaxBattles, "The same as --battles");
  party.describe(flags);
  add_seed_flag(flags, seed);
  add_do_flag(flags, script);
  flags.add("--bot", bot, "Who plays (default: random)").one_of(bot_names());
  add_playouts_flag(flags, playouts);
  flags.add("--threads", threads, 1U, kMaxThreads, "Changes no result (default: one a core)");
  flags.add("--breakdown", breakdown, "Show what each card and relic did");
  flags.add("--worth", worth, "Measure what each of the heroes' cards and relics adds");
  flags.add("--with", with, "Measure what one more of this card or relic would add").shown_as("ID");
  flags.add("--without", without, "Measure what one copy of this card or relic adds")
      .shown_as("ID");
  flags.add("--against", against, "Measure an edit: the packs as they were; may be repeated")
      .shown_as("DIR");
  flags.add("--against-bot", against_bot, "Measure the bot against this one").one_of(bot_names());
  flags.add("--shard", shard, "Play only part I of N, from 1").shown_as("I/N");
  flags.add("--merge", merge, "Join the JSON of all the shards of one simulation");
  flags.add("--report", page, "Write a page with charts and the breakdown").shown_as("FILE.html");
  add_lang_flag(flags, lang);
  add_json_flag(flags, json);
  flags.add("--csv", csv, "Print CSV");
}

std::string SimOptions::conflict() const {
  if (json && csv) {
    return "give --json or --csv, not both";
  }
  if (!merge) {
    if (subjects.size() != 1) {
      return "name one battle, or give --merge and the shards' files";
    }
    return parse_shard(shard, 1) ? ""
                                 : "--shard takes I/N, with I from 1 to N, not '" + shard + "'";
  }
  const bool plans = battles || seed || !script.empty() || !bot.empty() || !shard.empty() ||
                     worth || !with.empty() || !without.empty() || !against.empty() ||
                     !against_bot.empty() || !party.overrides().is_null();
  return plans ? "--merge plays nothing: give the flags that shape a simulation to each shard" : "";
}

Result<sim::Plan> make_plan(const SimOptions& options) {
  auto encounter = load_encounter(options.packs, options);
  if (!encounter) {
    return encounter.errors();
  }
  auto opening = parse_commands(options.script);
  if (!opening) {
    return opening.errors();
  }
  const BotOptions bot =
      *bot_options(options.bot.empty() ? "random" : options.bot, options.playouts);
  sim::Plan plan{.trial = {.encounter = *std::move(encounter), .bot = bot},
                 .seed = options.seed.value_or(0),
                 .battles = options.battles.value_or(kDefaultBattles),
                 .opening = *std::move(opening),
                 .breakdown = options.breakdown || !options.page.empty()};
  if (const auto added = add_comparisons(options, plan); !added) {
    return added.errors();
  }
  return plan;
}

std::optional<sim::Range> parse_shard(std::string_view text, std::uint64_t battles) {
  if (text.empty()) {
    return sim::Range{.first = 0, .end = battles};
  }
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    return std::nullopt;
  }
  const auto index = whole_number(text.substr(0, slash));
  const auto parts = whole_number(text.substr(slash + 1));
  if (!index || !parts || *index < 1 || *index > *parts) {
    return std::nullopt;
  }
  return sim::shard(battles, *index, *parts);
}

}  // namespace cardtree::app
