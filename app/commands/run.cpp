#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "app/cli/playthrough.hpp"
#include "cardtree/output.hpp"
#include "core/output/captions.hpp"
#include "core/output/explain.hpp"
#include "core/output/text.hpp"

namespace cardtree::app {
namespace {

struct RunOptions {
  BattleOptions battle{};
  bool quiet = false;
  bool explain = false;

  void describe(Flags& flags) {
    battle.describe(flags);
    flags.add("--quiet", quiet, "Print only how the battle stands at the end");
    flags.add("--explain", explain, "Say how each number came about, and why rules did not fire");
  }
};

std::vector<Caption> captions_of(const Playthrough& played, const RunOptions& options) {
  const std::string& lang = options.battle.lang;
  return captions(played.battle,
                  Writer{played.battle.encounter().content(), lang.empty() ? "en" : lang});
}

void print_run_json(const Playthrough& played, const RunOptions& options) {
  Json json = summary_json(played);
  json.set("captions", to_json(captions_of(played, options)));
  if (!options.quiet) {
    Json& trees = json.set("trees", Json::array());
    for (const ActionTree& tree : played.trees) {
      trees.push(options.explain ? explained_json(tree) : to_json(tree));
    }
  }
  print_json(json);
}

void print_run_text(const Playthrough& played, const RunOptions& options) {
  const Snapshot after = played.battle.snapshot();
  for (std::size_t place = 0; place < played.trees.size() && !options.quiet; ++place) {
    print(fmt::format("{}\n{}{}\n", place == 0 ? "start" : to_string(played.commands[place - 1]),
                      tree_text(played.trees[place], after),
                      explanation_text(played.trees[place])));
  }
  if (const std::string text = to_string(captions_of(played, options)); !text.empty()) {
    print(text + "\n");
  }
  print(battle_text(played.battle));
  print(fmt::format("hash {}\n", played.battle.hash()));
}

Result<Exit> run_battle(const RunOptions& options) {
  const Result<Playthrough> played =
      play_through(options.battle, options.explain ? Detail::explained : Detail::tree);
  if (!played) {
    return played.errors();
  }
  if (options.battle.json) {
    print_run_json(*played, options);
  } else {
    print_run_text(*played, options);
  }
  return Exit::success;
}

}  // namespace

Subcommand run_subcommand() {
  return make_subcommand<RunOptions>(
      "run", "Play a battle with no window and print its action trees",
      {"cardtree run sample --bot greedy --record win.json",
       "cardtree run first_cast --pack first_cast --do \"play slash 0; end\" --json"},
      run_battle);
}

}  // namespace cardtree::app
