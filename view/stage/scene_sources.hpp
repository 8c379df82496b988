#pragma once

#include <map>
#include <vector>

#include "view/stage/scene.hpp"

// The two things that a scene is made from: a tree's changes, and its animations' parts.
namespace cardtree::view {

Vitals vitals_of(const Snapshot::Unit* unit);

/// Adds the layouts, each unit's presence, the popups and the card flights. Returns the changes to
/// each unit's vitals, which decide its rest state.
std::map<UnitId, std::vector<VitalsChange>> add_changes(Scene& scene, const Looks& looks,
                                                        const BattleAppearance& appearances);

/// Adds each part's effects. Returns what the parts ask of each actor.
std::map<UnitId, std::vector<StateRequest>> add_parts(Scene& scene);

/// Adds an instance to the scene's tweens, effects, popups or sounds, by the context that it takes.
void add_effect(Scene& scene, const EffectInstance& instance);

}  // namespace cardtree::view
