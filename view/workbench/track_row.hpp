#pragma once

#include "view/workbench/editing/tracks.hpp"
#include "view/workbench/time_drag.hpp"

namespace cardtree::gui::workbench {

/// Draws a track as the next row of the trees. A click selects an effect, and a drag retimes it.
void draw_track_row(PanelContext& context, const view::EffectTrack& track, const TimeAxis& axis,
                    float height, TimeDrag& drag);

}  // namespace cardtree::gui::workbench
