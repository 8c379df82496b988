#include <optional>
#include <string>

#include "app/charts/timeline_chart.hpp"
#include "app/cli/console.hpp"
#include "app/cli/playthrough.hpp"
#include "app/cli/subcommand.hpp"
#include "core/base/json_writer.hpp"
#include "view/animation/playback.hpp"
#include "view/animation/timed_tree.hpp"

namespace cardtree::app {
namespace {

Result<Exit> run_timeline(const BattleOptions& options) {
  // Load the looks before playing, so that a pack with broken looks writes no recording.
  const auto content = load_packs(options.packs);
  if (!content) {
    return content.errors();
  }
  const auto looks = Looks::load(*content);
  if (!looks) {
    return looks.errors();
  }
  report(looks->warnings());
  const auto played = play_through(options);
  if (!played) {
    return played.errors();
  }
  std::optional<JsonStream> stream;
  if (options.json) {
    stream.emplace(summary_json(*played), "trees", print);
  }
  view::Playback playback{*looks, played->battle.encounter(), played->before};
  const auto print_tree = [&](std::size_t place, ActionTree tree, const Battle& /*after*/) {
    playback.push(std::move(tree));
    playback.keep_only_last_tree();
    const view::QueuedTree& queued = playback.trees().back();
    if (stream) {
      stream->push(view::timed_tree(queued.tree, queued.clock_timeline()));
    } else {
      print(place == 0 ? "(start)\n" : "\n" + to_string(played->commands[place - 1]) + "\n");
      print(timeline_chart(queued.tree, queued.clock_timeline(), queued.after));
    }
  };
  if (const Result<void> printed = for_each_tree(*played, Detail::tree, print_tree); !printed) {
    return printed.errors();
  }
  if (stream) {
    stream->finish();
  }
  report(playback.warnings());
  return Exit::success;
}

}  // namespace

Subcommand timeline_subcommand() {
  return make_subcommand<BattleOptions>("timeline",
                                        "Play with no window, and chart when each action is shown",
                                        {R"(cardtree timeline sample --do "play slash 0")",
                                         "cardtree timeline sample --bot random --json"},
                                        run_timeline);
}

}  // namespace cardtree::app
