#pragma once

#include <vector>

#include "view/actors/state_timeline.hpp"

namespace cardtree::view {

/// If a request has more cues than its clip has hits, splits it into one request for each cue. Each
/// starts late enough that the clip plays at no less than half speed up to its first hit.
std::vector<StateRequest> split_request(const StateRequest& request, const Tracks& tracks);

/// The keyframes that put the clip's hits on the request's cues, keep it still during the
/// holds, and end it by `needed_at`.
std::vector<StateSpan::Keyframe> fit_clip(const StateRequest& request, const Tracks& tracks);

}  // namespace cardtree::view
