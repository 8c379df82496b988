#pragma once

#include "view/assets/sheet.hpp"

// Art that the engine paints itself, so that a pack with none still reads well. No pixel is painted
// until a renderer asks for an image.
namespace cardtree::view {

/// White shapes: dot, glow, ring, star, streak, slash, plus and square.
const Sheet& painted_shapes();
/// The shape `glow`, which shadows, auras and sparks are made of.
const SpriteFrame& painted_glow();
/// Pale actors with a clip for each of std's states.
const Sheet& painted_hero();
const Sheet& painted_creature();
/// Dusk over hills, with the ground where the stage has it.
const SpriteFrame& painted_background();

}  // namespace cardtree::view
