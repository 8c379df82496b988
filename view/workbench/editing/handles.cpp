#include "view/workbench/editing/handles.hpp"

#include <algorithm>

#include "view/assets/value_reader.hpp"

namespace cardtree::view {
namespace {

const Timeline::Part* part_of_handle(const Animator& animator, const Handle& handle) {
  if (handle.action.tree >= animator.tree_count()) {
    return nullptr;
  }
  const Timeline& timeline = animator.timeline(handle.action.tree);
  if (handle.action.node >= timeline.nodes.size() ||
      handle.part >= timeline.nodes[handle.action.node].part_count) {
    return nullptr;
  }
  const Timeline::Part& part = timeline.parts_of(handle.action.node)[handle.part];
  return handle.cue && *handle.cue >= part.cues.size() ? nullptr : &part;
}

}  // namespace

std::optional<Millis> handle_offset(const Animator& animator, const Handle& handle) {
  const Timeline::Part* part = part_of_handle(animator, handle);
  if (part == nullptr) {
    return std::nullopt;
  }
  return (handle.cue ? part->cues[*handle.cue] : part->end) - part->start;
}

std::optional<Retiming> drag_handle(const Animator& animator, const Handle& handle, Millis offset) {
  const Timeline::Part* part = part_of_handle(animator, handle);
  if (part == nullptr || part->source == nullptr) {
    return std::nullopt;
  }
  std::vector<Millis> cues;
  cues.reserve(part->cues.size());
  for (const Millis cue : part->cues) {
    cues.push_back(cue - part->start);
  }
  Millis least = (*part->source)["show"].integer().value_or(0);
  Millis most = handle.cue ? part->end - part->start : kMaxMs;
  const std::size_t place = handle.cue.value_or(cues.size());
  if (place > 0) {
    least = cues[place - 1] + (handle.cue ? 1 : 0);
  }
  if (place + 1 < cues.size()) {
    most = cues[place + 1] - 1;
  }
  offset = std::max(least, std::min(offset, most));
  if (offset == handle_offset(animator, handle)) {
    return std::nullopt;
  }

  Retiming retiming{animator.timeline(handle.action.tree).nodes[handle.action.node].animation,
                    part->source, handle.cue ? "cue" : "ms", offset};
  if (handle.cue && (cues.size() > 1 || (*part->source)["cue"].is_array())) {
    cues[place] = offset;
    retiming.value = Json::array({cues.begin(), cues.end()});
  }
  return retiming;
}

}  // namespace cardtree::view
