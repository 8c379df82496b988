#include "view/animation/pacing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "view/animation/tree_facts.hpp"

namespace cardtree::view {
namespace {

void shorten_repeats(AnimationTree& animations, const ActionTree& actions, const Pace& pace) {
  std::map<std::pair<const Json*, std::optional<UnitId>>, int> times_played;
  // For each node, how many triggers it is in, counting itself.
  std::vector<int> triggers(actions.nodes.size());
  for (NodeIndex node = 0; node < actions.nodes.size(); ++node) {
    const Node& action = actions.nodes[node];
    triggers[node] = (action.parent == kNoNode ? 0 : triggers[action.parent]) +
                     (is_action(action, "trigger") ? 1 : 0);
    for (AnimationTree::Step& step : animations.steps_of(node)) {
      const double scale =
          std::pow(pace.repeat, times_played[{step.part->source, action.source}]++) *
          std::pow(pace.depth, std::max(triggers[node] - 1, 0));
      step.rushed = scale < pace.shortest;
      step.scale = pace.scale * std::max(scale, pace.shortest);
    }
  }
}

/// Marks each run home that ends an action. A unit that goes for the same target as in the command
/// before may still be standing there, so its approach takes half the time.
void stay_at_targets(AnimationTree& animations, const ActionTree& actions,
                     std::optional<AnimationTree::Visit> previous) {
  for (NodeIndex node = 0; node < actions.nodes.size(); ++node) {
    const auto steps = animations.steps_of(node);
    const Node& action = actions.nodes[node];
    if (steps.size() < 2 || !holds_effects(action) || !action.source) {
      continue;
    }
    AnimationTree::Step& last = steps.back();
    if (last.look->travel != Travel::home || !last.cues.empty() || last.show) {
      continue;
    }
    last.lingers = true;
    animations.last_visit = AnimationTree::Visit{*action.source, aimed_at(actions, node)};
    AnimationTree::Step& first = steps.front();
    if (std::exchange(previous, std::nullopt) == animations.last_visit &&
        first.look->travel == Travel::to_target && first.cues.empty()) {
      first.scale /= 2;
    }
  }
}

/// The stretches of a walk in which a rushed step is playing.
class RushedTime {
 public:
  RushedTime(const Walk& walk, const AnimationTree& animations) {
    for (const Marker& marker : walk.markers) {
      if (marker.kind == Marker::Kind::part_start && animations.steps[marker.index].rushed) {
        if (marker.at > stretches_.back().end) {
          stretches_.push_back({marker.at, marker.at, before(marker.at)});
        }
        stretches_.back().end = std::max(stretches_.back().end, walk.step_ends[marker.index]);
      }
    }
  }

  /// How much of it lies before a time.
  [[nodiscard]] Millis before(Millis time) const {
    const Stretch& stretch =
        *std::prev(std::ranges::upper_bound(stretches_, time, {}, &Stretch::start));
    return stretch.total_before + std::min(time, stretch.end) - stretch.start;
  }

 private:
  struct Stretch {
    Millis start = 0;
    Millis end = 0;
    Millis total_before = 0;
  };

  /// In order, and apart from one another. The first starts at 0, and may be empty.
  std::vector<Stretch> stretches_ = std::vector<Stretch>(1);
};

double share_of(Millis part, Millis whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

void speed_up(AnimationTree& animations, const ActionTree& actions, const Pace& pace,
              const AnimationTree* previous) {
  shorten_repeats(animations, actions, pace);
  stay_at_targets(animations, actions, previous != nullptr ? previous->last_visit : std::nullopt);
}

void fit_budget(Walk& walk, const AnimationTree& animations, Millis budget) {
  const Millis length = walk.markers.empty() ? 0 : walk.markers.back().at;
  if (length <= budget) {
    return;
  }
  const RushedTime rushed_time{walk, animations};
  const Millis rushed = rushed_time.before(length);
  const Millis calm = length - rushed;
  // Rushed steps keep up to a third of the budget, so that they can still be seen.
  const Millis for_rushed = std::min(rushed, std::max(budget - calm, budget / 3));
  const double rushed_scale = share_of(for_rushed, rushed);
  const double calm_scale = share_of(budget - for_rushed, calm);

  const auto hasten = [&](Millis& time) {
    const Millis in_rush = rushed_time.before(time);
    time = std::llround(static_cast<double>(in_rush) * rushed_scale +
                        static_cast<double>(time - in_rush) * calm_scale);
  };
  for (Marker& marker : walk.markers) {
    hasten(marker.at);
  }
  std::ranges::for_each(walk.step_ends, hasten);
}

Millis lag_of(std::span<const TimeWarp::Slowdown> slowdowns) {
  Millis lag = 0;
  for (const auto& [start, ms, speed] : slowdowns) {
    // Slow motion is rounded where it starts and where it ends, which can add a millisecond.
    lag += speed == 0 ? ms : std::llround(static_cast<double>(ms) / speed) - ms + 2;
  }
  return lag;
}

void fit_slowdowns(std::vector<TimeWarp::Slowdown>& slowdowns, Millis room) {
  std::ranges::sort(slowdowns, std::greater{}, [](const TimeWarp::Slowdown& slowdown) {
    return std::tuple{slowdown.start, slowdown.ms, slowdown.speed};
  });
  std::size_t kept = 0;
  for (; kept < slowdowns.size(); ++kept) {
    room -= lag_of(std::span(slowdowns).subspan(kept, 1));
    if (room < 0) {
      break;
    }
  }
  slowdowns.resize(kept);
}

}  // namespace cardtree::view
