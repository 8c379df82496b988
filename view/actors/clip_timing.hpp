#pragma once

#include <vector>

#include "view/actors/performance.hpp"

namespace cardtree::view {

/// Splits a request that has more cues than its clip has hits into one for each cue, and delays one
/// whose clip would otherwise crawl up to its first hit.
std::vector<Request> pace_request(const Request& request, const Tracks& tracks);

/// The knots that land the clip's hits on the request's cues, and end it in time.
std::vector<Stint::Knot> fit_clip(const Request& request, const Tracks& tracks);

}  // namespace cardtree::view
