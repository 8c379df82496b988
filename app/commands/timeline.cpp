#include "app/charts/timeline_chart.hpp"
#include "app/cli/console.hpp"
#include "app/cli/playthrough.hpp"
#include "app/cli/subcommand.hpp"
#include "cardtree/animator.hpp"
#include "cardtree/output.hpp"

namespace cardtree::app {
namespace {

Json part_json(const Timeline::Part& part) {
  Json cues = Json::array();
  for (const Millis cue : part.cues) {
    cues.push(cue);
  }
  return Json::object(
      {{"name", part.name}, {"start_ms", part.start}, {"end_ms", part.end}, {"cues_ms", cues}});
}

Json timed_tree(const ActionTree& tree, const Timeline& timeline) {
  const auto note_node = [&](NodeIndex node, Json& json) {
    const Timeline::Node& times = timeline.nodes[node];
    if (times.animation != nullptr) {
      json.set("animation", times.animation->full_id);
    }
    json.set("start_ms", times.start);
    json.set("end_ms", times.end);
    Json& parts = json.set("parts", Json::array());
    for (const Timeline::Part& part : timeline.parts_of(node)) {
      parts.push(part_json(part));
    }
  };
  const auto note_change = [&](std::size_t change, Json& json) {
    json.set("at_ms", timeline.shown_at[change]);
  };
  return to_json(tree, {.node = note_node, .change = note_change});
}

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
  auto played = play_through(options);
  if (!played) {
    return played.errors();
  }
  Animator animator{*looks, played->battle.encounter(), played->before};
  for (ActionTree& tree : played->trees) {
    animator.push(std::move(tree));
  }
  report(animator.warnings());

  if (options.json) {
    Json json = summary_json(*played);
    Json& trees = json.set("trees", Json::array());
    for (std::size_t place = 0; place < animator.tree_count(); ++place) {
      trees.push(timed_tree(animator.tree(place), animator.timeline(place)));
    }
    print_json(json);
    return Exit::success;
  }
  for (std::size_t place = 0; place < animator.tree_count(); ++place) {
    print(place == 0 ? "(start)\n" : "\n" + to_string(played->commands[place - 1]) + "\n");
    print(timeline_chart(animator.tree(place), animator.timeline(place), animator.after(place)));
  }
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
