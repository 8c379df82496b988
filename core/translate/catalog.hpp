#pragma once

#include <string>
#include <vector>

#include "core/content/po_file.hpp"
#include "core/schema/json_schema.hpp"

namespace cardtree::translate {

/// A message with no translation yet, and with its notes for a translator.
struct CatalogEntry {
  PoMessage message{};
  /// Whether the packs can show it, and their JSON does not give it in the language.
  bool is_needed = false;
};

/// Every message that the content has: the language's own entries first, then those of the
/// definitions, then those of `texts`.
std::vector<CatalogEntry> make_catalog(const Content& content, const ViewSchemas& view,
                                       const std::string& language);

}  // namespace cardtree::translate
