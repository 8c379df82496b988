#include "view/assets/sheet.hpp"

#include <algorithm>
#include <iterator>
#include <span>

#include "view/assets/names.hpp"

namespace cardtree::view {
namespace {

/// The same in any letter case, or with a frame's folder and extension left out.
std::array<std::string_view, 2> loose_names(const Clip& clip) { return {clip.name, clip.name}; }
std::array<std::string_view, 2> loose_names(const SpriteFrame& frame) {
  return {frame.name, bare_name(frame.name)};
}

template <typename Named>
void extend_index(NameIndex& index, const std::vector<Named>& items) {
  for (; index.size < items.size(); ++index.size) {
    index.exact.emplace(items[index.size].name, index.size);
    for (const std::string_view name : loose_names(items[index.size])) {
      index.loose.emplace(lower_case(name), index.size);
    }
  }
}

template <typename Named>
const Named* find_named(const NameIndex& index, const std::vector<Named>& items,
                        std::string_view name) {
  const std::span<const Named> rest = std::span(items).subspan(index.size);
  if (const auto found = index.exact.find(name); found != index.exact.end()) {
    return &items[found->second];
  }
  if (const auto found = std::ranges::find(rest, name, &Named::name); found != rest.end()) {
    return &*found;
  }
  if (const auto found = index.loose.find(lower_case(name)); found != index.loose.end()) {
    return &items[found->second];
  }
  const auto found = std::ranges::find_if(rest, [&](const Named& item) {
    return std::ranges::any_of(loose_names(item),
                               [&](auto own) { return same_in_any_case(own, name); });
  });
  return found == rest.end() ? nullptr : &*found;
}

}  // namespace

Millis Clip::start_of(std::size_t index) const {
  Millis total = 0;
  for (const Step& step : std::span(steps).first(std::min(index, steps.size()))) {
    total += step.ms;
  }
  return total;
}

std::size_t Clip::frame_at(Millis elapsed, bool looping) const {
  const Millis total = length();
  Millis left = std::max<Millis>(elapsed, 0);
  if (looping && total > 0) {
    left %= total;
  }
  for (const Step& step : steps) {
    if (left < step.ms) {
      return step.frame;
    }
    left -= step.ms;
  }
  return steps.empty() ? 0 : steps.back().frame;
}

const Slice::Key* Slice::key_on(const SpriteFrame& frame) const {
  const auto next = std::ranges::upper_bound(keys, frame.number, {}, &Key::from);
  return next == keys.begin() ? nullptr : &*std::prev(next);
}

void Sheet::index_names() {
  extend_index(frame_names, frames);
  extend_index(clip_names, clips);
}

const Clip* Sheet::clip(std::string_view name) const { return find_named(clip_names, clips, name); }

const SpriteFrame* Sheet::frame(std::string_view name) const {
  return find_named(frame_names, frames, name);
}

}  // namespace cardtree::view
