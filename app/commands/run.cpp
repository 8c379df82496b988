#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "app/cli/playthrough.hpp"
#include "cardtree/output.hpp"
#include "core/base/json_writer.hpp"
#include "core/output/captions.hpp"
#include "core/output/explain.hpp"
#include "core/output/text.hpp"

namespace cardtree::app {
namespace {

struct RunOptions {
  BattleOptions battle{};
  bool quiet = false;
  bool explain = false;

  [[nodiscard]] Detail detail() const { return explain ? Detail::explained : Detail::tree; }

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

Result<void> print_run_json(const Playthrough& played, const RunOptions& options) {
  Json json = summary_json(played);
  json.set("captions", to_json(captions_of(played, options)));
  if (options.quiet) {
    print_json(json);
    return {};
  }
  JsonStream trees{std::move(json), "trees", print};
  Result<void> printed =
      for_each_tree(played, options.detail(),
                    [&](std::size_t /*place*/, const ActionTree& tree, const Battle& /*after*/) {
                      trees.push(options.explain ? explained_json(tree) : to_json(tree));
                    });
  trees.finish();
  return printed;
}

Result<void> print_run_text(const Playthrough& played, const RunOptions& options) {
  Snapshot after = played.battle.snapshot();
  const auto print_tree = [&](std::size_t place, const ActionTree& tree, const Battle& battle) {
    // A share's ids pass from one hidden card to another.
    if (played.viewer) {
      after = battle.snapshot();
    }
    print(fmt::format("{}\n{}{}\n", place == 0 ? "start" : to_string(played.commands[place - 1]),
                      tree_text(tree, after), explanation_text(tree)));
  };
  Result<void> printed =
      options.quiet ? Result<void>{} : for_each_tree(played, options.detail(), print_tree);
  if (const std::string text = to_string(captions_of(played, options)); !text.empty()) {
    print(text + "\n");
  }
  print(battle_text(played.battle));
  print(fmt::format("hash {}\n", played.hash()));
  return printed;
}

Result<Exit> run_battle(const RunOptions& options) {
  const Result<Playthrough> played = play_through(options.battle);
  if (!played) {
    return played.errors();
  }
  const Result<void> printed =
      options.battle.json ? print_run_json(*played, options) : print_run_text(*played, options);
  if (!printed) {
    return printed.errors();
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
