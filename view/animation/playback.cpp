#include "view/animation/playback.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#include "core/base/generator.hpp"
#include "view/animation/animation_picker.hpp"
#include "view/animation/effect_times.hpp"
#include "view/animation/pacing.hpp"

namespace cardtree::view {
namespace {

constexpr Millis kSceneFadeMs = 300;

std::size_t count_setup_changes(const ActionTree& tree) {
  const std::vector<Change>& changes = tree.changes;
  if (changes.empty() || changes.front().kind != Change::Kind::scene ||
      changes.front().field != "clear") {
    return 0;
  }
  const NodeIndex first = changes.front().node;
  const auto later = std::ranges::find_if(changes, [&](const Change& change) {
    return change.node < first || change.node >= tree.nodes[first].end;
  });
  return static_cast<std::size_t>(later - changes.begin());
}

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

/// Walks the tree, and gives it its markers, its timeline and its hit-stops and slow motion.
void add_times(QueuedTree& queued, const std::optional<Pace>& pace) {
  Walk walk = walk_tree(queued.tree, queued.animations);
  queued.timeline = build_timeline(queued.tree, queued.animations, walk);
  auto slowdowns = slowdowns_of(queued.animations, queued.timeline);
  if (pace && queued.timeline.length() + lag_of(slowdowns) > pace->budget) {
    // Slowdowns may have up to a quarter of the budget.
    fit_budget(walk, queued.animations,
               pace->budget - std::min(lag_of(slowdowns), pace->budget / 4));
    // The new timeline can then take the memory of the old.
    queued.timeline = {};
    queued.timeline = build_timeline(queued.tree, queued.animations, walk);
    slowdowns = slowdowns_of(queued.animations, queued.timeline);
    fit_slowdowns(slowdowns, pace->budget - queued.timeline.length());
  }
  queued.markers = std::move(walk.markers);
  queued.warp = TimeWarp{slowdowns, queued.timeline.length()};
  if (!queued.warp.empty()) {
    queued.warped = queued.warp.on_clock(queued.timeline);
    for (Marker& marker : queued.markers) {
      marker.at = queued.warp.clock_time(marker.at);
    }
  }
}

/// A change of background outlasts the tree's own scene, so the tree keeps it.
void add_backgrounds(QueuedTree& queued) {
  for (std::size_t index = 0; index < queued.animations.steps.size(); ++index) {
    const AnimationTree::Step& step = queued.animations.steps[index];
    for (const PartEffect& effect : step.look->effects) {
      if (!effect.takes<BackgroundContext>()) {
        continue;
      }
      BackgroundContext background;
      effect.apply(background);
      for (const auto [start, ms] : spans_of(effect, step, queued.timeline.parts[index])) {
        if (auto& changes = queued.backgrounds; background.frame != nullptr) {
          changes.insert(std::ranges::upper_bound(changes, start, {}, &BackgroundChange::start),
                         {start, ms, effect.curve, background.frame});
        }
      }
    }
  }
}

/// So does a change of music or ambience.
void add_soundtracks(QueuedTree& queued) {
  for (std::size_t index = 0; index < queued.animations.steps.size(); ++index) {
    const AnimationTree::Step& step = queued.animations.steps[index];
    for (const PartEffect& effect : step.look->effects) {
      if (!effect.takes<SoundtrackContext>()) {
        continue;
      }
      for (const auto [start, ms] : spans_of(effect, step, queued.timeline.parts[index])) {
        SoundtrackContext heard{ms};
        effect.apply(heard);
        auto& changes = queued.soundtracks;
        changes.insert(std::ranges::upper_bound(changes, start, {}, &SoundtrackChange::start),
                       {start, heard.chosen});
      }
    }
  }
}

}  // namespace

Soundtrack QueuedTree::soundtrack_at(Millis time) const {
  Soundtrack chosen = soundtrack_before;
  for (const SoundtrackChange& change : soundtracks) {
    if (change.start <= time) {
      chosen = chosen.with(change.chosen);
    }
  }
  return chosen;
}

Playback::Playback(Looks looks, std::optional<Encounter> encounter, Snapshot start)
    : looks_(std::move(looks)),
      encounter_(std::move(encounter)),
      start_(std::move(start)),
      shown_(start_) {
  BattleAppearance& first =
      appearances_.emplace_back(looks_.catalog(), encounter_ ? encounter_->battle() : nullptr,
                                encounter_ ? encounter_->overrides() : Json{});
  first_scenery_ = {&first.background(), first.soundtrack()};
  if (run() != nullptr) {
    first = first.for_next(start_.battle);
    first_scenery_ = run_scenery(looks_.catalog(), *run(), start_);
  }
  if (encounter_) {
    first.use_rules(*encounter_, start_.battle);
  }
  first.add_units(start_);
}

const Definition* Playback::run() const {
  return encounter_ && encounter_->is_run() ? encounter_->battle() : nullptr;
}

void Playback::follow_scene(QueuedTree& queued, const Snapshot& earlier) {
  queued.in_run = true;
  queued.setup_changes = count_setup_changes(queued.tree);
  const bool clears = queued.setup_changes > 0;
  if (clears) {
    Snapshot& setup = setups_.emplace_back(earlier);
    for (const Change& change : std::span{queued.tree.changes}.first(queued.setup_changes)) {
      setup.apply(change);
    }
    queued.before = &setup;
  }
  if (clears || queued.after.battle != earlier.battle) {
    appearances_.push_back(appearances_.back().for_next(queued.after.battle));
    appearances_.back().use_rules(*encounter_, queued.after.battle);
  }
  const auto moves_on = [](const Change& change) {
    return change.kind == Change::Kind::scene ||
           (change.kind == Change::Kind::battle_value && change.field == "act");
  };
  if (std::ranges::any_of(queued.tree.changes, moves_on)) {
    const Scenery scenery = run_scenery(looks_.catalog(), *run(), queued.after);
    queued.backgrounds.push_back({.ms = kSceneFadeMs, .frame = scenery.background});
    queued.soundtracks.push_back({0, scenery.soundtrack});
  }
}

void Playback::push(ActionTree tree) {
  const Snapshot& before = trees_.empty() ? start_ : trees_.back().after;
  QueuedTree queued{.tree = std::move(tree), .before = &before, .after = before, .start = end()};
  for (const Change& change : queued.tree.changes) {
    queued.after.apply(change);
  }
  if (run() != nullptr) {
    follow_scene(queued, before);
  }
  appearances_.back().add_units(queued.after);
  queued.appearances = &appearances_.back();
  queued.seed = seed_of_tree(before, queued.tree);
  queued.animations =
      mirror(queued.tree, *queued.before, looks_.catalog(), *queued.appearances, queued.seed);
  for (const Diagnostic& fault : queued.animations.worked_out->faults) {
    add_once(warnings_, fault);
  }
  queued.lag_before =
      trees_.empty() ? 0 : trees_.back().lag_before + trees_.back().lag_at(kForever);
  queued.background_before = trees_.empty() ? nullptr : trees_.back().background_after();
  queued.soundtrack_before = trees_.empty() ? Soundtrack{} : trees_.back().soundtrack_at(kForever);

  const std::optional<Pace>& pace = looks_.catalog().pace();
  if (pace) {
    speed_up(queued.animations, queued.tree, *pace,
             trees_.empty() ? nullptr : &trees_.back().animations);
  }
  add_times(queued, pace);
  add_backgrounds(queued);
  add_soundtracks(queued);
  trees_.push_back(std::move(queued));
}

void Playback::keep_only_last_tree() {
  assert(begun_ == 0);
  while (trees_.size() > 1) {
    start_ = std::move(trees_.front().after);
    trees_.pop_front();
    if (trees_.front().setup_changes == 0) {
      trees_.front().before = &start_;
    }
  }
  while (setups_.size() > 1) {
    setups_.pop_front();
  }
}

std::vector<Marker> Playback::advance(Millis elapsed) {
  const Millis goal = now_ + std::clamp<Millis>(elapsed, 0, kForever);
  std::vector<Marker> passed;
  play_to(goal, passed);
  while (!next_marker_ && begun_ < trees_.size()) {
    begin(begun_);
    play_to(goal, passed);
  }
  if (begun_ > 0) {
    Millis& waited = trees_[begun_ - 1].waited;
    waited = std::min(waited + goal - now_, kMaxLingerMs);
  }
  return passed;
}

Soundtrack Playback::soundtrack(const Soundtrack& earlier) const {
  Soundtrack first = first_scenery_.soundtrack.with(earlier);
  if (begun_ == 0) {
    return first;
  }
  const QueuedTree& queued = trees_[begun_ - 1];
  return first.with(queued.soundtrack_at(queued.warp.walk_time(now_ - queued.start)));
}

void Playback::skip() {
  if (!trees_.empty()) {
    next_marker_.reset();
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
  play_to(goal, passed);
  if (begun_ == trees_.size()) {
    trees_[index].waited = std::min(goal - now_, kMaxLingerMs);
  }
}

void Playback::begin(std::size_t index) {
  assert(index < trees_.size());
  const QueuedTree& queued = trees_[index];
  if (queued.setup_changes > 0) {
    shown_ = *queued.before;
  }
  next_marker_ = 0;
  begun_ = index + 1;
  now_ = queued.start;
}

void Playback::play_to(Millis time, std::vector<Marker>& passed) {
  if (!next_marker_) {
    return;
  }
  const QueuedTree& queued = trees_[begun_ - 1];
  now_ = std::min(time, queued.end());
  for (std::size_t& next = *next_marker_;
       next < queued.markers.size() && queued.start + queued.markers[next].at <= now_; ++next) {
    Marker& marker = passed.emplace_back(queued.markers[next]);
    if (marker.kind == Marker::Kind::change && marker.index >= queued.setup_changes) {
      shown_.apply(queued.tree.changes[marker.index]);
    }
    marker.at += queued.start;
    marker.tree = static_cast<std::uint32_t>(begun_ - 1);
  }
  if (now_ == queued.end()) {
    next_marker_.reset();
  }
}

}  // namespace cardtree::view
