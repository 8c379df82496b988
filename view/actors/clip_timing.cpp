#include "view/actors/clip_timing.hpp"

#include <algorithm>

namespace cardtree::view {

std::vector<StateRequest> split_request(const StateRequest& request, const Tracks& tracks) {
  constexpr Millis kMaxSlowdown = 2;
  if (request.cues.empty() || tracks.clips.empty()) {
    return {request};
  }
  const std::vector<Millis> hits = tracks.cues();
  const auto start_for = [&](Millis cue, Millis earliest) {
    return std::max(earliest, cue - kMaxSlowdown * hits.front());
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
  std::vector<StateSpan::Keyframe> keyframes{{.at = request.at}};
  const Millis length = tracks.length();
  const std::vector<Millis> hits = tracks.cues();
  for (std::size_t index = 0; index < std::min(hits.size(), request.cues.size()); ++index) {
    if (request.cues[index] > keyframes.back().at) {
      keyframes.push_back({.at = request.cues[index], .clip = std::min(hits[index], length)});
    }
  }
  const Millis own_end = keyframes.back().at + length - keyframes.back().clip;
  const bool hurried = request.needed_at > 0 && request.needed_at >= keyframes.back().at;
  keyframes.push_back(
      {.at = hurried ? std::min(own_end, request.needed_at) : own_end, .clip = length});
  return keyframes;
}

}  // namespace cardtree::view
