#include "view/actors/clip_timing.hpp"

#include <algorithm>

namespace cardtree::view {

std::vector<Request> pace_request(const Request& request, const Tracks& tracks) {
  constexpr Millis kSlowest = 2;
  if (request.cues.empty() || tracks.clips.empty()) {
    return {request};
  }
  const std::vector<Millis> hits = tracks.cues();
  const auto start_for = [&](Millis cue, Millis earliest) {
    return std::max(earliest, cue - kSlowest * hits.front());
  };
  std::vector<Request> paced;
  if (request.cues.size() <= hits.size()) {
    paced.push_back(request);
    paced.back().at = start_for(request.cues.front(), request.at);
    return paced;
  }
  for (const Millis cue : request.cues) {
    Request swing = request;
    swing.cues = {cue};
    swing.at = start_for(cue, paced.empty() ? request.at : (paced.back().cues.front() + cue) / 2);
    if (!paced.empty()) {
      paced.back().needed_at = swing.at;
    }
    paced.push_back(std::move(swing));
  }
  return paced;
}

std::vector<Stint::Knot> fit_clip(const Request& request, const Tracks& tracks) {
  std::vector<Stint::Knot> knots{{.at = request.at}};
  const Millis length = tracks.length();
  const std::vector<Millis> hits = tracks.cues();
  for (std::size_t place = 0; place < std::min(hits.size(), request.cues.size()); ++place) {
    if (request.cues[place] > knots.back().at) {
      knots.push_back({.at = request.cues[place], .clip = std::min(hits[place], length)});
    }
  }
  const Millis own_end = knots.back().at + length - knots.back().clip;
  const bool hurried = request.needed_at > 0 && request.needed_at >= knots.back().at;
  knots.push_back({.at = hurried ? std::min(own_end, request.needed_at) : own_end, .clip = length});
  return knots;
}

}  // namespace cardtree::view
