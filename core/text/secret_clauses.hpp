#pragma once

#include <vector>

#include "core/text/string_table.hpp"

namespace cardtree::text {

/// The clauses for a definition's `face_down`, `sees` and `visible_to`.
std::vector<Phrase> secret_clauses(const StringTable& strings, const Definition& definition);

}  // namespace cardtree::text
