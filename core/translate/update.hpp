#pragma once

#include <string>
#include <vector>

#include "core/translate/catalog.hpp"

namespace cardtree::translate {

/// A PO file brought up to date.
struct Update {
  /// The header first, and the obsolete messages last.
  std::vector<PoMessage> messages{};
  /// How many messages are left out because other files translate them.
  int elsewhere = 0;
};

struct UpdateOptions {
  std::string language{};
  /// For a new header.
  std::string project{};
  /// What other files translate.
  std::vector<const PoMessage*> elsewhere{};
};

/// Fits earlier work to the catalog, and loses none of it. A translation whose English has changed
/// becomes fuzzy, and one that has no place becomes obsolete.
Update update_messages(const std::vector<CatalogEntry>& catalog, const PoFile& earlier,
                       const UpdateOptions& options);

}  // namespace cardtree::translate
