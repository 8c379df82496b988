#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <new>
#include <stdexcept>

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

Battle start_of(const std::string& battle) {
  return Battle::start(*Encounter::link(load_folder("tests/reference"), battle), 0)->battle;
}

/// `way` is "quiet" or "recorded" for playouts, or "none" or "tree" for commands through `apply`.
void play_battles(Battle& battle, std::string_view way, int battles) {
  TreeReader idle{[](const ActionTree& /*tree*/) {}};
  TreeReader* reader = way == "recorded" ? &idle : nullptr;
  for (int seed = 0; seed < battles && restart(battle, seed, reader); ++seed) {
    Generator policy = Generator::stream(seed, 9);
    if (way == "quiet" || way == "recorded") {
      static_cast<void>(play_out(battle, policy, kTurnCap, reader));
    }
    while (battle.next_hero() && battle.apply(random_command(battle, 0, policy),
                                              way == "tree" ? Detail::tree : Detail::none)) {
    }
  }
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
    play_battles(battle, work, times);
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
    const double ours = each_simulated(entry.key, kReference);
    const double ratio = ours / *entry.value["instructions_per_battle"].real();
    logarithms += std::log(ratio);

    Battle battle = start_of(entry.key);
    play_battles(battle, "quiet", 2000);
    const std::size_t when_warm = allocations;
    play_battles(battle, "quiet", 2000);
    const std::size_t allocated = allocations - when_warm;

    battle = start_of(entry.key);
    Generator policy{1};
    static_cast<void>(
        play_out(battle, policy, static_cast<int>(*entry.value["turns_mean"].real() / 2) + 1));
    const auto cost = [&](const char* way) { return each({self, way, entry.key}, 20, 220); };
    fmt::print("{}  {:>13.0f}  {:>9.2f}  {:>11}  {:>12}  {:>18.2f}  {:>5.2f}\n", entry.key, ours,
               ratio, allocated, state_bytes(battle), cost("recorded") / cost("quiet"),
               cost("tree") / cost("none"));
  }
  fmt::print("geometric mean over the peer: {:.3f}\n",
             std::exp(logarithms / static_cast<double>(battles.size())));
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
    cardtree::test::report_scaling(words[0]);
  }
}
