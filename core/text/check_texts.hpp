#pragma once

#include <string>

#include "cardtree/content.hpp"

namespace cardtree::text {

/// As `check_texts`, but without the languages that only PO files have.
Diagnostics check_written_texts(const Content& content);

/// Warnings for whatever in the PO files of one language cannot be shown.
Diagnostics check_translation(const Content& content, const std::string& language);
/// The same for every language.
Diagnostics check_translations(const Content& content);

/// Whether the place is in a PO file.
bool is_in_translation(const Location& where);

}  // namespace cardtree::text
