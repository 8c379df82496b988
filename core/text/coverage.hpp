#pragma once

#include <span>

#include "core/text/description.hpp"

namespace cardtree::text {

/// Warnings for what the subject's text does not tell a player: an expression that is shown as it
/// was written, and an effect or a patch that the author's own text leaves out. There is a string
/// table for each language.
Diagnostics check_coverage(std::span<StringTable* const> languages, const Subject& subject);

}  // namespace cardtree::text
