#include "view/workbench/editing/transport.hpp"

#include <algorithm>

namespace cardtree::view {
namespace {

Playhead playhead_of(const Animator& animator) {
  const std::size_t tree = animator.current_tree();
  return {tree, animator.now() - animator.start_of(tree)};
}

}  // namespace

void Transport::seek(Animator& animator, Playhead playhead) {
  const std::size_t tree = std::min(playhead.tree, animator.tree_count() - 1);
  const Millis length = animator.timeline(tree).length();
  playhead_ = {tree, tree < playhead.tree ? length : std::clamp<Millis>(playhead.ms, 0, length)};
  animator.seek(playhead_.tree, playhead_.ms);
}

void Transport::seek(Animator& animator, Millis time) {
  animator.seek(std::clamp<Millis>(time, 0, animator.end()));
  playhead_ = playhead_of(animator);
}

void Transport::step(Animator& animator, StepSize size, int direction) {
  playing = false;
  const auto [tree, ms] = playhead_;
  if (size == StepSize::frame) {
    seek(animator, animator.now() + direction * kFrameMs);
  } else if (size == StepSize::action) {
    step_action(animator, direction);
  } else if (direction > 0) {
    // Commands are stepped by their ends, which is where a player takes over.
    seek(animator, {ms < animator.timeline(tree).length() ? tree : tree + 1, kTreeEnd});
  } else {
    seek(animator, tree > 0 ? Playhead{tree - 1, kTreeEnd} : Playhead{});
  }
}

void Transport::step_action(Animator& animator, int direction) {
  const auto [tree, now] = playhead_;
  const Timeline& timeline = animator.timeline(tree);
  Millis nearest = direction > 0 ? timeline.length() : 0;
  for (const Timeline::Node& node : timeline.nodes) {
    if ((node.start - now) * direction > 0 && (nearest - node.start) * direction > 0) {
      nearest = node.start;
    }
  }
  if (nearest != now) {
    seek(animator, {tree, nearest});
  } else if (direction > 0) {
    seek(animator, {tree + 1, 0});
  } else if (tree > 0) {
    seek(animator, {tree - 1, kTreeEnd});
  }
}

void Transport::advance(Animator& animator, Millis elapsed) {
  if (!playing) {
    return;
  }
  spare_ += static_cast<float>(elapsed) * speed;
  const auto whole = static_cast<Millis>(spare_);
  spare_ -= static_cast<float>(whole);

  if (loop && (loop->tree >= animator.tree_count() ||
               loop->node >= animator.timeline(loop->tree).nodes.size())) {
    loop.reset();
  }
  if (loop) {
    const Timeline::Node& node = animator.timeline(loop->tree).nodes[loop->node];
    const Millis next = playhead_.ms + whole;
    const bool inside = playhead_.tree == loop->tree && next >= node.start && next <= node.end;
    seek(animator, {loop->tree, inside ? next : node.start});
    return;
  }
  animator.advance(std::min(whole, animator.end() - animator.now()));
  playhead_ = playhead_of(animator);
  playing = animator.busy();
}

}  // namespace cardtree::view
