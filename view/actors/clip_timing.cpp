#include "view/actors/clip_timing.hpp"

#include <algorithm>
#include <cmath>

namespace cardtree::view {
namespace {

using Keyframe = StateSpan::Keyframe;

/// For how long the request holds between two times.
Millis held_between(const StateRequest& request, Millis from, Millis to) {
  Millis held = 0;
  for (const Hold& hold : request.holds) {
    held += std::max<Millis>(std::min(hold.end, to) - std::max(hold.start, from), 0);
  }
  return held;
}

/// Adds a keyframe, after a pair for each hold on the way to it.
void add_keyframe(std::vector<Keyframe>& keyframes, Keyframe next, const StateRequest& request) {
  for (const Hold& hold : request.holds) {
    const Keyframe last = keyframes.back();
    const Millis start = std::max(hold.start, last.at);
    const Millis end = std::min(hold.end, next.at);
    if (start < end) {
      const Millis moving = next.at - last.at - held_between(request, last.at, next.at);
      const Millis clip =
          last.clip + (next.clip - last.clip) * (start - last.at) / std::max<Millis>(moving, 1);
      keyframes.push_back({.at = start, .clip = clip});
      keyframes.push_back({.at = end, .clip = clip});
    }
  }
  keyframes.push_back(next);
}

}  // namespace

std::vector<StateRequest> split_request(const StateRequest& request, const Tracks& tracks) {
  constexpr Millis kMaxSlowdown = 2;
  if (request.cues.empty() || tracks.clips.empty()) {
    return {request};
  }
  const std::vector<Millis> hits = tracks.cues();
  const auto start_for = [&](Millis cue, Millis earliest) {
    return std::max(earliest,
                    cue - held_between(request, earliest, cue) - kMaxSlowdown * hits.front());
  };
  std::vector<StateRequest> requests;
  if (request.cues.size() <= hits.size()) {
    requests.push_back(request);
    requests.back().at = start_for(request.cues.front(), request.at);
    return requests;
  }
  for (const Millis cue : request.cues) {
    StateRequest swing = request;
    swing.cues = {cue};
    swing.at =
        start_for(cue, requests.empty() ? request.at : (requests.back().cues.front() + cue) / 2);
    if (!requests.empty()) {
      requests.back().needed_at = swing.at;
    }
    requests.push_back(std::move(swing));
  }
  return requests;
}

std::vector<StateSpan::Keyframe> fit_clip(const StateRequest& request, const Tracks& tracks) {
  std::vector<Keyframe> keyframes{{.at = request.at}};
  const std::vector<Millis> hits = tracks.cues();
  const std::size_t landed = std::min(hits.size(), request.cues.size());
  Millis length = tracks.length();
  if (request.cut_short && landed > 0 && landed < hits.size()) {
    length = std::min(length, (hits[landed - 1] + hits[landed]) / 2);
  }
  for (std::size_t index = 0; index < landed; ++index) {
    if (request.cues[index] > keyframes.back().at) {
      add_keyframe(keyframes, {.at = request.cues[index], .clip = std::min(hits[index], length)},
                   request);
    }
  }
  const Keyframe last = keyframes.back();
  Millis end = last.at + std::llround(static_cast<double>(length - last.clip) * request.scale);
  for (const Hold& hold : request.holds) {
    end += hold.start >= last.at && hold.start < end ? hold.end - hold.start : 0;
  }
  const bool hurried = request.needed_at > 0 && request.needed_at >= last.at;
  add_keyframe(keyframes, {.at = hurried ? std::min(end, request.needed_at) : end, .clip = length},
               request);
  return keyframes;
}

}  // namespace cardtree::view
