#pragma once

#include "app/bindings/godot/extension/variant.hpp"
#include "cardtree/cardtree.h"

// The C API's results as Godot's values. A struct becomes a Dictionary.
namespace cardtree::godot {

/// Unlike Godot's own parser, this keeps whole numbers as `int`.
Variant from_json(const char* text);

Variant to_variant(const cardtree_tick& tick);
Variant to_variant(const cardtree_draw_list& list);
Variant to_variant(const cardtree_texture& texture);

}  // namespace cardtree::godot
