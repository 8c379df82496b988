#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <new>
#include <stdexcept>

#include "core/battle/match.hpp"
#include "core/battle/playout.hpp"
#include "tests/support/duel.hpp"
#include "tests/support/instructions.hpp"
#include "tests/support/process.hpp"

// The interpreter's cost in instructions, which callgrind counts. Each figure is the difference
// between a longer and a shorter run, so that loading and start-up drop out.
namespace {
std::size_t allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes == 0 ? 1 : bytes)) {
    return memory;
  }
  throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

namespace cardtree::test {
namespace {

using Words = std::vector<std::string>;

constexpr const char* kReference = CARDTREE_SOURCE_DIR "/tests/reference";
constexpr int kSeeds = 300;
constexpr const char* kCliffs = CARDTREE_SOURCE_DIR "/tests/bench/cliffs";
constexpr const char* kPlain = CARDTREE_SOURCE_DIR "/tests/bench/plain";
constexpr const char* kSample = CARDTREE_DATA_DIR "/sample";

/// The instructions for each of the things that the command's last word counts.
double each(Words command, int fewer, int more) {
  command.push_back(std::to_string(fewer));
  const double base = instructions(command);
  command.back() = std::to_string(more);
  return (instructions(command) - base) / (more - fewer);
}

double each_simulated(const std::string& battle, const std::string& pack) {
  return each({CARDTREE_PROGRAM, "sim", battle, "--pack", kReference, "--pack", pack, "--bot",
               "random", "--threads", "1", "--battles"},
              1000, 6000);
}

/// The ids of the battles that a pack's file defines.
Words battles_in(const std::string& file) {
  const Json pack = *read_json(file);
  Words ids;
  for (const Json::Member& entry : pack["battles"].members()) {
    ids.push_back(entry.key);
  }
  return ids;
}

std::string cards_by_the_number(int count) {
  std::string cards;
  for (int card = 0; card < count; ++card) {
    cards += fmt::format(
        R"("spare_{}": {{"cost": 1, "target": "enemy", "effects": [{{"attack": "6 + level"}}],
      "triggers": [{{"after": "attack", "if": "event.source == owner", "effects": [{{"block": 1}}]}}]}},)",
        card);
  }
  return R"("cards": {)" + cards + "}";
}

/// A battle or run of the reference, the cliffs, the plain pack or the sample.
Battle start_of(const std::string& battle) {
  const Words of_sample = battles_in(std::string{kSample} + "/battles.json");
  std::vector<std::filesystem::path> packs{kReference, kCliffs, kPlain};
  if (std::ranges::count(of_sample, battle) > 0) {
    packs = {kSample};
  }
  LoadOptions options;
  options.data_folder = CARDTREE_DATA_DIR;
  return Battle::start(*Encounter::link(*Content::load(packs, options), battle), 0)->battle;
}

/// Plays `kSeeds` battles, and counts their cards. `way` is "quiet", "waiting" or "recorded" for
/// playouts, or "none" or "tree" for commands through `apply`. In all but the first, a choice of
/// the start waits for its answer.
double play_battles(Battle& battle, std::string_view way) {
  TreeReader idle{[](const ActionTree& /*tree*/) {}};
  TreeReader* reader = way == "recorded" ? &idle : nullptr;
  const bool is_quiet = way == "quiet";
  const bool is_playout = way == "waiting" || way == "recorded";
  const Detail detail = way == "tree" ? Detail::tree : Detail::none;
  double cards = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Generator policy = Generator::stream(seed, 9);
    static_cast<void>(is_quiet ? play_anew(battle, seed, policy) : restart(battle, seed, reader));
    if (is_playout) {
      static_cast<void>(play_out(battle, policy, kTurnCap, reader));
    }
    while (!is_quiet && !is_playout && battle.next_hero() &&
           battle.apply(random_command(battle, 0, policy), detail)) {
    }
    cards += battle.match().state().cards_played;
  }
  return cards;
}

/// The instructions for one warm battle: the second pass over the seeds, which `self` plays.
double cost_of(const std::string& self, const std::string& battle, const char* way = "quiet") {
  return each({self, way, battle}, 1, 2) / kSeeds;
}

/// What this program does under callgrind.
void do_work(const std::string& work, const std::string& subject, int times) {
  if (work == "load") {
    static_cast<void>(load_sections(cards_by_the_number(times)));
  } else if (work == "command") {
    const Duel duel{{.effects = R"([{"repeat": )" + subject + R"(, "effects": [{"attack": 1}]}])",
                     .hero = R"("hp": 9000000)",
                     .enemies = R"({"hp": 9000000, "statuses": {"thorns": 1}})"}};
    for (Battle battle = duel.battle; times-- > 0; battle = duel.battle) {
      static_cast<void>(battle.apply(*parse_command("play try 0")));
    }
  } else {
    Battle battle = start_of(subject);
    while (times-- > 0) {
      play_battles(battle, work);
    }
  }
}

void report_reference_battles(const std::string& self) {
  const Json expected = *read_json(std::string{kReference} + "/assets/expected.json");
  const auto& battles = expected["battles"].members();
  fmt::print(
      "battle      instructions  over peer  allocations  bytes copied  recording: playout  "
      "apply\n");
  double logarithms = 0;
  for (const Json::Member& entry : battles) {
    const double ours = cost_of(self, entry.key);
    const double ratio = ours / *entry.value["instructions_per_battle"].real();
    logarithms += std::log(ratio);

    Battle battle = start_of(entry.key);
    play_battles(battle, "quiet");
    const std::size_t when_warm = allocations;
    play_battles(battle, "quiet");
    const std::size_t allocated = allocations - when_warm;

    battle = start_of(entry.key);
    Generator policy{1};
    static_cast<void>(
        play_out(battle, policy, static_cast<int>(*entry.value["turns_mean"].real() / 2) + 1));
    const auto cost = [&](const char* way) { return cost_of(self, entry.key, way); };
    fmt::print("{}  {:>13.0f}  {:>9.2f}  {:>11}  {:>12}  {:>18.2f}  {:>5.2f}\n", entry.key, ours,
               ratio, allocated, state_bytes(battle), cost("recorded") / ours,
               cost("tree") / cost("none"));
  }
  fmt::print("geometric mean over the peer: {:.3f}\n",
             std::exp(logarithms / static_cast<double>(battles.size())));
}

void report_run(const std::string& self) {
  const Json expected = *read_json(std::string{kReference} + "/assets/expected-runs.json");
  const double ours = cost_of(self, "run_01");
  fmt::print("run_01: {:.0f} instructions, {:.2f} over the peer\n", ours,
             ours / *expected["runs"]["run_01"]["instructions_per_run"].real());
}

void report_cliffs(const std::string& self) {
  const double idle = cost_of(self, "idle");
  double worst = 0;
  for (const std::string& battle : battles_in(std::string{kCliffs} + "/pack.json")) {
    const double ratio = cost_of(self, battle) / idle;
    worst = std::max(worst, ratio);
    fmt::print("  {:<18} {:.2f}\n", battle, ratio);
  }
  fmt::print("the worst rule over idle: {:.2f}\n", worst);
  fmt::print("a choice of the start that waits: {:.2f}; later choices through apply: {:.2f}\n",
             cost_of(self, "choice_at_start", "waiting") / idle,
             cost_of(self, "choice_later", "none") / cost_of(self, "idle", "none"));
}

void report_cards(const std::string& self, std::string_view title, const std::string& file) {
  const Words battles = battles_in(file);
  double logarithms = 0;
  for (const std::string& id : battles) {
    Battle battle = start_of(id);
    const double cost = cost_of(self, id) * kSeeds / play_battles(battle, "quiet");
    logarithms += std::log(cost);
    fmt::print("  {:<18} {:.0f}\n", id, cost);
  }
  fmt::print("instructions a card, geometric mean of {}: {:.0f}\n", title,
             std::exp(logarithms / static_cast<double>(battles.size())));
}

void report_content(const std::string& self) {
  fmt::print("battle_01 through `cardtree sim`: {:.0f} instructions\n",
             each_simulated("battle_01", kReference));
  report_run(self);
  report_cliffs(self);
  report_cards(self, "the plain pack", std::string{kPlain} + "/pack.json");
  report_cards(self, "the sample", std::string{kSample} + "/battles.json");
}

void report_scaling(const std::string& self) {
  const ScratchFolder spare;
  spare.write("pack.json",
              R"({"pack": {"id": "spare", "format": 1}, )" + cards_by_the_number(5000) + "}");
  fmt::print(
      "with 5,000 unused definitions: {:.4f} times the instructions a battle\n",
      each_simulated("battle_01", spare.path().string()) / each_simulated("battle_01", kReference));
  fmt::print("a recorded command with ten times the actions: {:.2f} times\n",
             each({self, "command", "30000"}, 1, 3) / each({self, "command", "3000"}, 1, 3));
  fmt::print("loading ten times the definitions: {:.2f} times\n",
             10 * each({self, "load", "cards"}, 0, 5000) / each({self, "load", "cards"}, 0, 500));
}

}  // namespace
}  // namespace cardtree::test

int main(int count, char** arguments) {
  const std::vector<std::string> words{arguments, arguments + count};
  if (words.size() == 4) {
    cardtree::test::do_work(words[1], words[2], std::stoi(words[3]));
  } else {
    cardtree::test::report_reference_battles(words[0]);
    cardtree::test::report_content(words[0]);
    cardtree::test::report_scaling(words[0]);
  }
}
