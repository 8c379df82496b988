#include "view/actors/actor.hpp"

#include <algorithm>

#include "view/assets/names.hpp"
#include "view/assets/solid_area.hpp"

namespace cardtree::view {
namespace {

/// The width of the opaque pixels and their height above the anchor, in the frame's own pixels.
Vec2 visible_size(const SpriteFrame& frame, Vec2 anchor) {
  const PixelRect solid = solid_area(frame);
  const Vec2 canvas{static_cast<float>(frame.width), static_cast<float>(frame.height)};
  if (solid.w == 0) {
    return canvas;
  }
  const float feet = anchor.x * canvas.x;
  const float reach =
      std::max(feet - static_cast<float>(solid.x), static_cast<float>(solid.x + solid.w) - feet);
  return {2 * reach, std::max(anchor.y * canvas.y - static_cast<float>(solid.y), canvas.y / 8)};
}

}  // namespace

Millis Tracks::length() const {
  Millis longest = 0;
  for (const Clip* clip : clips) {
    longest = std::max(longest, clip->length());
  }
  return longest;
}

std::vector<Millis> Tracks::stated_cues() const {
  for (const Clip* clip : clips) {
    if (!clip->cues.empty()) {
      return clip->cues;
    }
  }
  return {};
}

std::vector<Millis> Tracks::cues() const {
  std::vector<Millis> stated = stated_cues();
  return stated.empty() ? std::vector{length() / 2} : stated;
}

const std::vector<std::string>& Actor::clip_names(const ActorState& state) const {
  const auto renamed = renamed_clips.find(lower_case(state.name));
  return renamed == renamed_clips.end() ? state.clips : renamed->second;
}

Tracks Actor::tracks(const ActorState& state) const {
  Tracks found;
  for (const std::string& clip_name : clip_names(state)) {
    if (const Clip* clip = sheet->clip(clip_name)) {
      found.clips.push_back(clip);
    }
  }
  return found;
}

Tracks Actor::tracks(std::string_view clip, std::string_view state) const {
  if (const Clip* named = clip.empty() ? nullptr : sheet->clip(clip)) {
    return {{named}};
  }
  const ActorState* found = machine->find(state.empty() ? clip : state);
  return found == nullptr ? Tracks{} : tracks(*found);
}

const SpriteFrame& Actor::resting_frame() const {
  const Tracks resting = tracks(machine->rest({}));
  return sheet->frames[resting.clips.empty() ? sheet->first_whole_frame
                                             : resting.clips.front()->frame_at(0, false)];
}

Sprite Actor::sprite(const SpriteFrame& frame) const {
  // Packers write a pivot at the centre when the artist has set none.
  const bool has_pivot = frame.pivot && *frame.pivot != Vec2{0.5F, 0.5F};
  return {.frame = &frame,
          .anchor = anchor.value_or(has_pivot ? *frame.pivot : Vec2{0.5F, 1}),
          .scale = {scale, scale},
          .flip = flip,
          .tint = tint,
          .opacity = opacity};
}

Vec2 Actor::body() const {
  std::call_once(body_->measured, [this] {
    const SpriteFrame& frame = resting_frame();
    body_->size = (size ? *size : visible_size(frame, sprite(frame).anchor)) * (frame.unit * scale);
  });
  return body_->size;
}

}  // namespace cardtree::view
