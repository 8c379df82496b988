#include "cardtree/animator.hpp"

#include <algorithm>

#include "view/animation/playback.hpp"

namespace cardtree {

Animator::Animator(Looks looks, const Encounter& encounter, Snapshot start)
    : playback_(std::make_unique<view::Playback>(std::move(looks), encounter, std::move(start))) {}
Animator::Animator(Looks looks, Snapshot start)
    : playback_(
          std::make_unique<view::Playback>(std::move(looks), std::nullopt, std::move(start))) {}
Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;
Animator::~Animator() = default;

void Animator::push(ActionTree tree) { playback_->push(std::move(tree)); }
std::vector<Marker> Animator::advance(Millis elapsed) { return playback_->advance(elapsed); }
void Animator::skip() { playback_->skip(); }
void Animator::seek(Millis time) { playback_->seek(time); }
void Animator::seek(std::size_t tree, Millis time) { playback_->seek(tree, time); }

Millis Animator::now() const { return playback_->now(); }
Millis Animator::end() const { return playback_->end(); }
bool Animator::busy() const { return playback_->busy(); }
const Snapshot& Animator::shown() const { return playback_->shown(); }
const Diagnostics& Animator::warnings() const { return playback_->warnings(); }
const Looks& Animator::looks() const { return playback_->looks(); }

std::size_t Animator::tree_count() const { return playback_->trees().size(); }
std::size_t Animator::current_tree() const {
  return std::max<std::size_t>(playback_->begun(), 1) - 1;
}
const ActionTree& Animator::tree(std::size_t place) const {
  return playback_->trees().at(place).tree;
}
const Timeline& Animator::timeline(std::size_t place) const {
  return playback_->trees().at(place).clock_timeline();
}
Millis Animator::start_of(std::size_t place) const { return playback_->trees().at(place).start; }
const Snapshot& Animator::after(std::size_t place) const {
  return playback_->trees().at(place).after;
}

}  // namespace cardtree
