#pragma once

#include <map>
#include <vector>

#include "view/stage/scene.hpp"

// The two things that a scene is made from: a tree's changes, and its animations' parts.
namespace cardtree::view {

Vitals vitals_of(const Snapshot::Unit* unit);

/// Adds the reflows, each unit's presence, the popups and the card flights. Returns what the
/// changes mean for each actor's state of rest.
std::map<UnitId, std::vector<VitalsChange>> stage_changes(Scene& scene, const Looks& looks,
                                                          const Troupe& troupe);

/// Adds each part's effects. Returns what the parts ask of each actor.
std::map<UnitId, std::vector<Request>> stage_parts(Scene& scene);

/// Files an effect that is not a tween under the scene's showings, sounds or popups.
void add_showing(Scene& scene, Showing showing);

}  // namespace cardtree::view
