#pragma once

#include "core/content/shape.hpp"

namespace cardtree::view {

/// The shape of an entry of `animations`, `actors`, `state_machines`, `sheets` or `sounds`, else
/// null. An entry of the last two may also be a file's name alone. An entry of `action_animations`
/// is an animation's id, or null for none.
const Shape* view_shape_of(Section section);
/// The shape of any definition's `look`.
const Shape& look_shape();

}  // namespace cardtree::view
