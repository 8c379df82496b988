#pragma once

#include <span>
#include <vector>

#include "view/stage/stage_units.hpp"

// The numbers and words that rise from units.
namespace cardtree::view {

/// Folds each popup into an equal one that is still showing on its unit, which then counts them:
/// "-3 ×12". Unless `always` is set, it does so only when the unit is crowded with popups. `popups`
/// are in order of start.
void merge_popups(std::vector<Popup>& popups, bool always);

/// Draws the popups of all scenes. The newest is on its unit and pushes older ones up, so no two
/// ever overlap.
void draw_popups(std::span<const ActiveScene> scenes, std::span<const StageUnit> units,
                 const StageOptions& options, DrawList& list);

}  // namespace cardtree::view
