#include "view/workbench/editing/handles.hpp"

#include <algorithm>

#include "view/animation/playback.hpp"
#include "view/workbench/editing/animation_edits.hpp"

namespace cardtree::view {
namespace {

/// A part's times as its author gave them, or as its clip does.
struct WrittenTimes {
  const Json* source = nullptr;
  Millis ms = 0;
  std::vector<Millis> cues{};
  bool cues_from_clip = false;
};

bool has_only_numbers(const Json& value) {
  return std::ranges::all_of(one_or_many(value),
                             [](const Json& time) { return time.integer().has_value(); });
}

std::optional<WrittenTimes> times_of_handle(const Animator& animator, const Handle& handle) {
  if (handle.action.tree >= animator.tree_count()) {
    return std::nullopt;
  }
  const QueuedTree& queued = animator.playback().trees()[handle.action.tree];
  const std::vector<Timeline::Node>& nodes = queued.timeline.nodes;
  if (handle.action.node >= nodes.size() || handle.part >= nodes[handle.action.node].part_count) {
    return std::nullopt;
  }
  const std::size_t place = nodes[handle.action.node].first_part + handle.part;
  const AnimationTree::Step& step = queued.animations.steps[place];
  const Part& part = *step.part;
  WrittenTimes times{queued.timeline.parts[place].source, part.ms.value_or(step.ms), part.cues};
  if (times.cues.empty()) {
    for (const AnimationTree::Cue& cue : step.cues) {
      times.cues.push_back(cue.at);
    }
    times.cues_from_clip = part.cues_from_clip || (!times.cues.empty() && times.cues.back() > 0);
  }
  const bool sets_cue = handle.cue && !times.cues_from_clip;
  if ((handle.cue && *handle.cue >= times.cues.size()) ||
      !has_only_numbers((*times.source)[sets_cue ? "cue" : "ms"])) {
    return std::nullopt;
  }
  return times;
}

/// The keys that stretch a part whose cues are its clip's.
Json stretched_keys(const WrittenTimes& times, const Handle& handle, Millis offset) {
  if (handle.cue) {
    const Millis cue = times.cues[*handle.cue];
    offset = cue > 0 ? (offset * times.ms + cue - 1) / cue : times.ms;
  }
  // With `ms`, a part takes its clip's cues only if it says so.
  return Json::object({{"ms", std::clamp<Millis>(offset, 1, kMaxMs)}, {"cue", "clip"}});
}

Json dragged_keys(WrittenTimes times, const Handle& handle, Millis offset) {
  std::vector<Millis>& cues = times.cues;
  Millis least = (*times.source)["show"].integer().value_or(0);
  Millis most = handle.cue ? times.ms : kMaxMs;
  const std::size_t place = handle.cue.value_or(cues.size());
  if (place > 0) {
    least = cues[place - 1] + (handle.cue ? 1 : 0);
  }
  if (place + 1 < cues.size()) {
    most = cues[place + 1] - 1;
  }
  offset = std::max(least, std::min(offset, most));
  if (handle.cue && (cues.size() > 1 || (*times.source)["cue"].is_array())) {
    cues[place] = offset;
    return Json::object({{"cue", Json::array({cues.begin(), cues.end()})}});
  }
  return Json::object({{handle.cue ? "cue" : "ms", offset}});
}

}  // namespace

ItemRef part_ref(const Timeline& timeline, NodeIndex node, const Timeline::Part& part) {
  const Definition& animation = *timeline.nodes[node].animation;
  return {animation.full_id, path_to(animation.body, part.source->where()).value_or(JsonPath{})};
}

ItemRef played_ref(const Timeline& timeline, NodeIndex node) {
  if (timeline.nodes[node].part_count == 0) {
    const Definition* animation = timeline.nodes[node].animation;
    return {animation != nullptr ? animation->full_id : ""};
  }
  ItemRef ref = part_ref(timeline, node, timeline.parts_of(node).front());
  ref.path.resize(std::max<std::size_t>(ref.path.size(), 2) - 2);  // Drops "parts" and the place.
  return ref;
}

std::optional<Millis> handle_offset(const Animator& animator, const Handle& handle) {
  const std::optional<WrittenTimes> times = times_of_handle(animator, handle);
  if (!times) {
    return std::nullopt;
  }
  return handle.cue ? times->cues[*handle.cue] : times->ms;
}

std::optional<Edit> drag_handle(const Animator& animator, const Handle& handle, Millis offset) {
  const std::optional<WrittenTimes> times = times_of_handle(animator, handle);
  if (!times || offset == handle_offset(animator, handle)) {
    return std::nullopt;
  }
  const Timeline& timeline = animator.timeline(handle.action.tree);
  const Content& content = animator.looks().catalog().content();
  const NodeIndex node = handle.action.node;
  const ItemRef ref = part_ref(timeline, node, timeline.parts_of(node)[handle.part]);
  return set_keys(content, nearest_item(content, ref).value(),
                  times->cues_from_clip ? stretched_keys(*times, handle, offset)
                                        : dragged_keys(*times, handle, offset));
}

}  // namespace cardtree::view
