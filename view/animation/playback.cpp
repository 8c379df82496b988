#include "view/animation/playback.hpp"

#include <algorithm>
#include <cassert>

#include "core/base/generator.hpp"
#include "view/animation/animation_picker.hpp"
#include "view/animation/effect_times.hpp"

namespace cardtree::view {
namespace {

/// Uses only what every player sees, so that replays and spectators pick the same variants.
std::uint64_t seed_of_tree(const Snapshot& before, const ActionTree& tree) {
  std::uint64_t seed = tree.nodes.size();
  const auto add_to_seed = [&seed](int value) {
    seed = Generator::stream(seed, static_cast<std::uint32_t>(value)).next();
  };
  add_to_seed(before.turn);
  for (const Change& change : tree.changes) {
    add_to_seed(change.card ? static_cast<int>(*change.card) : change.to);
  }
  return seed;
}

/// Applies the effects that reach beyond the tree's own scene: on the clock and on the background.
void apply_lasting_effects(QueuedTree& queued) {
  std::vector<TimeWarp::Slowdown> slowdowns;
  for (std::size_t index = 0; index < queued.animations.steps.size(); ++index) {
    const AnimationTree::Step& step = queued.animations.steps[index];
    for (const PartEffect& effect : step.look->effects) {
      if (!effect.takes<TimeContext>() && !effect.takes<BackgroundContext>()) {
        continue;
      }
      for (const auto [start, ms] : spans_of(effect, step, queued.timeline.parts[index])) {
        if (TimeContext time; effect.takes<TimeContext>()) {
          effect.apply(time);
          slowdowns.push_back({start, ms, time.speed});
          continue;
        }
        BackgroundContext background;
        effect.apply(background);
        if (auto& changes = queued.backgrounds; background.frame != nullptr) {
          changes.insert(std::ranges::upper_bound(changes, start, {}, &BackgroundChange::start),
                         {start, ms, effect.curve, background.frame});
        }
      }
    }
  }
  queued.warp = TimeWarp{slowdowns, queued.timeline.length()};
  if (!queued.warp.empty()) {
    queued.warped = queued.warp.on_clock(queued.timeline);
  }
}

}  // namespace

Playback::Playback(Looks looks, std::optional<Encounter> encounter, Snapshot start)
    : looks_(std::move(looks)),
      encounter_(std::move(encounter)),
      appearances_(looks_.catalog(), encounter_ ? encounter_->battle() : nullptr,
                   encounter_ ? encounter_->overrides() : Json{}),
      start_(std::move(start)),
      shown_(start_) {
  appearances_.add_units(start_);
}

void Playback::push(ActionTree tree) {
  const Snapshot& before = trees_.empty() ? start_ : trees_.back().after;
  QueuedTree queued{.tree = std::move(tree), .before = &before, .after = before, .start = end()};
  for (const Change& change : queued.tree.changes) {
    queued.after.apply(change);
  }
  appearances_.add_units(queued.after);
  queued.seed = seed_of_tree(before, queued.tree);
  queued.animations = mirror(queued.tree, before, looks_.catalog(), appearances_, queued.seed);
  queued.timeline = build_timeline(queued.tree, queued.animations);
  for (const Diagnostic& fault : queued.animations.worked_out->faults) {
    add_once(warnings_, fault);
  }
  queued.lag_before =
      trees_.empty() ? 0 : trees_.back().lag_before + trees_.back().lag_at(kForever);
  queued.background_before = trees_.empty() ? nullptr : trees_.back().background_after();
  apply_lasting_effects(queued);
  trees_.push_back(std::move(queued));
}

std::vector<Marker> Playback::advance(Millis elapsed) {
  const Millis goal = now_ + std::clamp<Millis>(elapsed, 0, kForever);
  std::vector<Marker> passed;
  walk_to(goal, passed);
  while (!walk_ && begun_ < trees_.size()) {
    begin(begun_);
    walk_to(goal, passed);
  }
  if (begun_ > 0) {
    Millis& waited = trees_[begun_ - 1].waited;
    waited = std::min(waited + goal - now_, kMaxLingerMs);
  }
  return passed;
}

void Playback::skip() {
  if (!trees_.empty()) {
    walk_.reset();
    begun_ = trees_.size();
    now_ = end();
    shown_ = trees_.back().after;
    trees_.back().waited = kMaxLingerMs;
  }
}

void Playback::seek(Millis time) {
  time = std::max<Millis>(time, 0);
  const auto later = std::ranges::upper_bound(trees_, time, {}, &QueuedTree::start);
  if (later != trees_.begin()) {
    const auto index = static_cast<std::size_t>(later - trees_.begin()) - 1;
    seek(index, time - trees_[index].start);
  }
}

void Playback::seek(std::size_t index, Millis time) {
  if (index >= trees_.size()) {
    skip();
    return;
  }
  for (QueuedTree& queued : trees_) {
    queued.waited = 0;
  }
  const Millis goal = trees_[index].start + std::clamp<Millis>(time, 0, kForever);
  if (begun_ != index + 1 || goal < now_) {
    shown_ = *trees_[index].before;
    begin(index);
  }
  std::vector<Marker> passed;
  walk_to(goal, passed);
  if (begun_ == trees_.size()) {
    trees_[index].waited = std::min(goal - now_, kMaxLingerMs);
  }
}

void Playback::begin(std::size_t index) {
  assert(index < trees_.size());
  const QueuedTree& queued = trees_[index];
  walk_.emplace(queued.tree, queued.animations);
  begun_ = index + 1;
  now_ = queued.start;
}

void Playback::walk_to(Millis time, std::vector<Marker>& passed) {
  if (!walk_) {
    return;
  }
  const QueuedTree& queued = trees_[begun_ - 1];
  now_ = std::min(time, queued.end());
  const std::size_t first = passed.size();
  walk_->advance_to(queued.warp.walk_time(now_ - queued.start), passed);
  for (Marker& marker : std::span(passed).subspan(first)) {
    if (marker.kind == Marker::Kind::change) {
      shown_.apply(queued.tree.changes[marker.index]);
    }
    marker.at = queued.start + queued.warp.clock_time(marker.at);
    marker.tree = static_cast<std::uint32_t>(begun_ - 1);
  }
  if (now_ == queued.end()) {
    walk_.reset();
  }
}

}  // namespace cardtree::view
