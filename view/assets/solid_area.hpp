#pragma once

#include <span>

#include "view/assets/interim.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {

/// The smallest part of the frame's canvas that holds its opaque pixels; empty if it has none. It
/// decodes the image, unless that is an interim file that has the answer.
PixelRect solid_area(const SpriteFrame& frame);

/// The interim file for a picture, whose thumbnail is `shrink` times smaller. It knows the solid
/// area of each of the `measured` frames, since a unit's size decides its place and how long it
/// walks.
Interim interim_for(const Pixels& picture, int shrink,
                    std::span<const SpriteFrame* const> measured);

}  // namespace cardtree::view
