#include "app/sim/options.hpp"

#include <algorithm>
#include <charconv>

#include "core/bots/shared_training.hpp"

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
  // A run's findings come from its rewards, and a battle's from the cards that are brought to it.
  if (options.worth || (plan.findings && !plan.trial.encounter.is_run())) {
    const auto brought = sim::belongings(plan.trial.encounter);
    if (!brought) {
      return brought.errors();
    }
    for (const Definition* definition : *brought) {
      if (options.worth || definition->section == Section::cards) {
        wanted.emplace_back(ComparisonKind::without, definition->full_id);
      }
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
  if (auto added = add_copy_comparisons(options, plan); !added) {
    return added;
  }
  if (const auto kind = parse_bot(options.against_bot)) {
    sim::Trial other = plan.trial;
    // In a duel, both play against the same rival.
    if (other.encounter.seat(other.encounter.seats() - 1).side == Side::enemy) {
      other.bot.enemy_kind = other.bot.enemy_kind.value_or(other.bot.kind);
    }
    other.bot.kind = *kind;
    const auto place = plan.comparisons.begin() + (options.against.empty() ? 0 : 1);
    plan.comparisons.insert(place, {.kind = ComparisonKind::bot, .other = std::move(other)});
  }
  return {};
}

bool is_a_good_bot(BotKind kind) { return kind == BotKind::learned || kind == BotKind::search; }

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
  bot_flags.describe(flags);
  flags.add("--save-policy", save_policy, "Write what the bot has learnt, for --policy");
  flags.add("--threads", threads, 1U, kMaxThreads, "Changes no result (default: one a core)");
  flags.add("--breakdown", breakdown, "Show what each card and relic did");
  flags.add("--worth", worth, "Measure what each of the heroes' cards and relics adds");
  flags.add("--with", with, "Measure what one more of this card or relic would add").shown_as("ID");
  flags.add("--without", without, "Measure what one copy of this card or relic adds")
      .shown_as("ID");
  flags.add("--against", against, "Measure an edit: the packs as they were; may be repeated")
      .shown_as("DIR");
  flags.add("--against-bot", against_bot, "Measure the bot against this one").one_of(bot_names());
  flags.add("--findings", findings,
            "Look for useless cards and endless combos, with the good bots");
  flags.add("--confirm", confirm, std::uint64_t{0}, sim::kMaxBattles,
            "How many battles the other good bot plays to check the findings");
  flags.add("--replays", replays, "Write a replay of each finding into this folder")
      .shown_as("DIR");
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
    if (wants_findings() && !is_a_good_bot(chosen_bot().kind)) {
      return "--findings, --confirm and --replays need --bot learned or --bot search";
    }
    const bool learns = bots::needs_policy(chosen_bot()) ||
                        is_a_good_bot(parse_bot(against_bot).value_or(BotKind::random));
    if (!learns && (!save_policy.empty() || !bot_flags.policy.empty())) {
      return "--policy and --save-policy need --bot learned or --bot search";
    }
    return parse_shard(shard, 1) ? ""
                                 : "--shard takes I/N, with I from 1 to N, not '" + shard + "'";
  }
  const bool plans = battles || seed || !script.empty() || !bot.empty() || !shard.empty() ||
                     worth || !with.empty() || !without.empty() || !against.empty() ||
                     !against_bot.empty() || bot_flags.any() || !save_policy.empty() || findings ||
                     confirm || !replays.empty() || !party.overrides().is_null();
  return plans ? "--merge plays nothing: give the flags that shape a simulation to each shard" : "";
}

BotOptions SimOptions::chosen_bot() const {
  const bool needs_a_good_one =
      findings || confirm || !replays.empty() || !save_policy.empty() || !bot_flags.policy.empty();
  const BotKind usual = needs_a_good_one ? BotKind::learned : BotKind::random;
  return bot_flags.added_to({.kind = parse_bot(bot).value_or(usual), .playouts = playouts});
}

bool SimOptions::wants_findings() const {
  return findings || confirm || !replays.empty() ||
         (!page.empty() && is_a_good_bot(chosen_bot().kind));
}

std::filesystem::path SimOptions::replay_folder() const {
  if (!replays.empty() || page.empty() || merge) {
    return replays;
  }
  return std::filesystem::path{page}.replace_extension() += "-replays";
}

std::uint64_t battles_to_confirm(const SimOptions& options, const sim::Plan& plan) {
  if (!plan.findings) {
    return 0;
  }
  const std::uint64_t by_search = plan.trial.encounter.is_run() ? 40 : 200;
  return options.confirm.value_or(plan.trial.bot.kind == BotKind::search ? plan.battles
                                                                         : by_search);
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
  const auto policy = options.bot_flags.read_policy();
  if (!policy) {
    return policy.errors();
  }
  sim::Plan plan{
      .trial = {.encounter = *std::move(encounter), .bot = options.chosen_bot(), .policy = *policy},
      .seed = options.seed.value_or(0),
      .battles = options.battles.value_or(kDefaultBattles),
      .opening = *std::move(opening),
      .breakdown = options.breakdown || !options.page.empty(),
      .findings = options.wants_findings()};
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
