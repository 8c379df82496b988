#include "core/sim/evidence.hpp"

#include <algorithm>

#include "core/battle/match.hpp"
#include "core/bots/thinker.hpp"
#include "core/sim/combos.hpp"

namespace cardtree::sim {
namespace {

/// Combos are looked for in the first battles only.
constexpr BattleNumber kBattlesWatched = 1000;
/// Of a run's rewards, one in this many is tried each way.
constexpr BattleNumber kRewardsForATrial = 3;
constexpr int kEarlyBattles = 3;

/// The place of the option that takes nothing, if the choice is of a won battle's rewards.
std::optional<int> way_to_skip(const Battle& run) {
  const Choice* choice = run.choice();
  const std::optional<rules::RunState>& before = run.match().before.run;
  if (choice == nullptr || !before || before->stage != RunStage::victory ||
      run.match().state().in_battle() || choice->max != 1) {
    return std::nullopt;
  }
  const auto is_bare = [](const Choice::Option& option) { return option.definition == nullptr; };
  if (std::ranges::count_if(choice->options, is_bare) != 1) {
    return std::nullopt;
  }
  return static_cast<int>(std::ranges::find_if(choice->options, is_bare) - choice->options.begin());
}

bool is_offered_card(const Battle& run, const Choice::Option& option) {
  const rules::State& state = run.match().state();
  return option.card && option.definition->section == Section::cards &&
         state.cards[state.find(*option.card)].zone == run.match().program().run_built_ins.offers;
}

void add_combo(const Combo& combo, BattleNumber battle, Evidence& evidence) {
  std::vector<std::string> ids;
  ids.reserve(combo.cards.size());
  for (const Definition* card : combo.cards) {
    ids.push_back(card->full_id);
  }
  evidence.combos.try_emplace(
      ids, Evidence::Combo{.example = {.battle = battle, .commands = script_of(combo.commands)}});
}

Trial played_by(BotKind kind, Trial trial) {
  trial.bot.kind = kind;
  trial.bot.enemy_kind.reset();
  return trial;
}

}  // namespace

bool is_worse(const BattleResult& first, const BattleResult& second) {
  return std::pair{second.won(), second.hp} < std::pair{first.won(), first.hp};
}

EvidenceGatherer::EvidenceGatherer(const Plan& plan, const std::atomic<bool>& stop)
    : plan_(&plan),
      stop_(&stop),
      learned_(played_by(BotKind::learned, plan.trial)),
      random_(played_by(BotKind::random, plan.trial)),
      player_(*plan.trial.policy, plan.trial.encounter.program()) {}

Evidence EvidenceGatherer::gather(BattleNumber battle, const Evidence& known) {
  Evidence evidence;
  const bool is_watched = battle < kBattlesWatched;
  // `learned` finds the loops that win, and `random` also those that do nothing.
  for (const Trial* trial : {&learned_, &random_}) {
    const bool tries_offers = trial == &learned_ && trial->encounter.is_run();
    if (!is_watched && !tries_offers) {
      continue;
    }
    ComboWatch watch;
    std::vector<Command> given;
    BattleNumber rewards = battle;
    Player{*trial, plan_->opening, nullptr, *stop_}.play_by_commands(
        seed_of(plan_->seed, battle), [&](const Battle& now, const Command& command) {
          if (is_watched) {
            watch.see(now, command);
          }
          if (tries_offers && way_to_skip(now) && ++rewards % kRewardsForATrial == 0) {
            try_offers(now, given, battle, known, evidence);
          }
          given.push_back(command);
        });
    if (const std::optional<Combo>& combo = watch.combo()) {
      add_combo(*combo, battle, evidence);
    }
  }
  return evidence;
}

void EvidenceGatherer::try_offers(const Battle& run, std::span<const Command> given,
                                  BattleNumber battle, const Evidence& known, Evidence& evidence) {
  const Choice& choice = *run.choice();
  const Command skip{
      .kind = Command::Kind::choose, .hero = choice.hero, .picks = {way_to_skip(run).value_or(0)}};
  std::optional<BattleResult> without;
  Command take = skip;
  for (take.picks[0] = 0; take.picks[0] < std::ssize(choice.options); ++take.picks[0]) {
    const Choice::Option& option = choice.options[static_cast<std::size_t>(take.picks[0])];
    if (!is_offered_card(run, option)) {
      continue;
    }
    without = without ? without : ending_after(run, skip);
    const BattleResult with = ending_after(run, take);
    OfferTrials& trials = evidence.offers[option.definition->full_id];
    trials.add(*without, with, standing(run).battles <= kEarlyBattles);
    const auto earlier = known.offers.find(option.definition->full_id);
    const bool has_example =
        trials.example || (earlier != known.offers.end() && earlier->second.example);
    if (!has_example && is_worse(*without, with)) {
      trials.example = {.battle = battle,
                        .commands = script_after(run, given, take),
                        .commands_without = script_after(run, given, skip)};
    }
  }
}

BattleResult EvidenceGatherer::ending_after(const Battle& run, const Command& answer) {
  Battle fork = run;
  const bool is_sound = fork.apply(answer, Detail::none) && player_.play_on(fork, {.flag = stop_});
  return is_sound ? ending_of(fork) : BattleResult{};
}

std::string EvidenceGatherer::script_after(const Battle& run, std::span<const Command> given,
                                           const Command& answer) const {
  std::vector<Command> commands{given.begin(), given.end()};
  Battle fork = run;
  Bot bot{learned_.bot, 0};
  bot.thinker().use(learned_.policy);
  for (std::optional command = answer; command && fork.apply(*command, Detail::none);
       command = bot.next(fork)) {
    commands.push_back(*command);
  }
  return script_of(commands);
}

}  // namespace cardtree::sim
