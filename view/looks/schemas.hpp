#pragma once

#include "core/content/schema.hpp"

namespace cardtree::view {

/// The schema of an entry of `animations`, `actors`, `state_machines`, `sheets` or `sounds`, else
/// null. An entry of the last two may also be a file's name alone. An entry of `action_animations`
/// is an animation's id, or null for none.
const Schema* view_schema_of(Section section);
/// The schema of any definition's `look`.
const Schema& look_schema();

}  // namespace cardtree::view
