#include "view/animation/playback.hpp"

#include <algorithm>

#include "core/base/generator.hpp"

namespace cardtree::view {
namespace {

/// Made of what every player sees, so that a replay, a spectator and a late joiner pick alike.
std::uint64_t seed_of_moment(const Snapshot& before, const ActionTree& tree) {
  std::uint64_t seed = tree.nodes.size();
  const auto stir = [&seed](int value) {
    seed = Generator::stream(seed, static_cast<std::uint32_t>(value)).next();
  };
  stir(before.turn);
  for (const Change& change : tree.changes) {
    stir(change.card ? static_cast<int>(*change.card) : change.to);
  }
  return seed;
}

}  // namespace

Playback::Playback(Looks looks, std::optional<Encounter> encounter, Snapshot start)
    : looks_(std::move(looks)),
      encounter_(std::move(encounter)),
      troupe_(looks_.catalog(), encounter_ ? encounter_->battle() : nullptr,
              encounter_ ? encounter_->overrides() : Json{}),
      start_(std::move(start)),
      shown_(start_) {
  troupe_.admit(start_);
}

void Playback::push(ActionTree tree) {
  const Snapshot& before = acts_.empty() ? start_ : acts_.back().after;
  Act act{.tree = std::move(tree), .before = &before, .after = before, .start = end()};
  for (const Change& change : act.tree.changes) {
    act.after.apply(change);
  }
  troupe_.admit(act.after);
  act.seed = seed_of_moment(before, act.tree);
  act.animations = mirror(act.tree, looks_.catalog(), troupe_, act.seed);
  act.timeline = rehearse(act.tree, act.animations);
  acts_.push_back(std::move(act));
}

std::vector<Marker> Playback::advance(Millis elapsed) {
  const Millis goal = now_ + std::clamp<Millis>(elapsed, 0, kForever);
  std::vector<Marker> passed;
  walk_to(goal, passed);
  while (!walk_ && begun_ < acts_.size()) {
    begin(begun_);
    walk_to(goal, passed);
  }
  if (begun_ > 0) {
    Millis& waited = acts_[begun_ - 1].waited;
    waited = std::min(waited + goal - now_, kAfterglow);
  }
  return passed;
}

void Playback::skip() {
  if (!acts_.empty()) {
    walk_.reset();
    begun_ = acts_.size();
    now_ = end();
    shown_ = acts_.back().after;
    acts_.back().waited = kAfterglow;
  }
}

void Playback::seek(Millis time) {
  time = std::max<Millis>(time, 0);
  const auto later = std::ranges::upper_bound(acts_, time, {}, &Act::start);
  if (later != acts_.begin()) {
    const auto place = static_cast<std::size_t>(later - acts_.begin()) - 1;
    seek(place, time - acts_[place].start);
  }
}

void Playback::seek(std::size_t place, Millis time) {
  if (place >= acts_.size()) {
    skip();
    return;
  }
  for (Act& act : acts_) {
    act.waited = 0;
  }
  const Millis goal = acts_[place].start + std::clamp<Millis>(time, 0, kForever);
  if (begun_ != place + 1 || goal < now_) {
    shown_ = *acts_[place].before;
    begin(place);
  }
  std::vector<Marker> passed;
  walk_to(goal, passed);
  if (begun_ == acts_.size()) {
    acts_[place].waited = std::min(goal - now_, kAfterglow);
  }
}

void Playback::begin(std::size_t place) {
  const Act& act = acts_[place];
  walk_.emplace(act.tree, act.animations);
  begun_ = place + 1;
  now_ = act.start;
}

void Playback::walk_to(Millis time, std::vector<Marker>& passed) {
  if (!walk_) {
    return;
  }
  const Act& act = acts_[begun_ - 1];
  now_ = std::min(time, act.end());
  const std::size_t first = passed.size();
  walk_->advance_to(now_ - act.start, passed);
  for (Marker& marker : std::span(passed).subspan(first)) {
    if (marker.kind == Marker::Kind::change) {
      shown_.apply(act.tree.changes[marker.index]);
    }
    marker.at += act.start;
    marker.tree = static_cast<std::uint32_t>(begun_ - 1);
  }
  if (now_ == act.end()) {
    walk_.reset();
  }
}

}  // namespace cardtree::view
