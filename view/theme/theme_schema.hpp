#pragma once

#include <string_view>

#include "core/content/schema.hpp"

namespace cardtree::view {

/// The schema of a pack's theme.json, and of the `theme` in it.
const Schema& theme_file_schema();
const Schema& theme_schema();

/// Whether a role names a zone or a variable.
Section theme_role_section(std::string_view role);

}  // namespace cardtree::view
