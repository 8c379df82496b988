#pragma once

#include "cardtree/text.hpp"

namespace cardtree {

/// A definition's name, text and moves, as one entry of `cardtree text --json`.
Json description_json(const Writer& writer, const Definition& definition, int level);
/// Such as ["attack", "buff"].
Json kinds_json(const Intent& intent);

}  // namespace cardtree
