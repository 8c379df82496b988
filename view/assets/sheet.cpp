#include "view/assets/sheet.hpp"

#include <algorithm>
#include <span>

#include "view/assets/names.hpp"

namespace cardtree::view {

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

const Clip* Sheet::clip(std::string_view name) const {
  auto found = std::ranges::find(clips, name, &Clip::name);
  if (found == clips.end()) {
    found = std::ranges::find_if(
        clips, [&](const Clip& candidate) { return same_in_any_case(candidate.name, name); });
  }
  return found == clips.end() ? nullptr : &*found;
}

const SpriteFrame* Sheet::frame(std::string_view name) const {
  auto found = std::ranges::find(frames, name, &SpriteFrame::name);
  if (found == frames.end()) {
    found = std::ranges::find_if(frames, [&](const SpriteFrame& candidate) {
      return same_in_any_case(candidate.name, name) ||
             same_in_any_case(bare_name(candidate.name), name);
    });
  }
  return found == frames.end() ? nullptr : &*found;
}

Pixels unpack(const SpriteFrame& frame, const Pixels& image) {
  Pixels canvas = Pixels::blank(frame.width, frame.height);
  const PixelRect& area = frame.area;
  const int right = std::min(area.w, frame.width - frame.trim_x);
  const int bottom = std::min(area.h, frame.height - frame.trim_y);
  for (int v = std::max(0, -frame.trim_y); v < bottom; ++v) {
    for (int u = std::max(0, -frame.trim_x); u < right; ++u) {
      const int x = area.x + (frame.rotated ? area.h - 1 - v : u);
      const int y = area.y + (frame.rotated ? u : v);
      if (x < image.width && y < image.height) {
        std::copy_n(image.at(x, y), 4, canvas.at(frame.trim_x + u, frame.trim_y + v));
      }
    }
  }
  return canvas;
}

}  // namespace cardtree::view
