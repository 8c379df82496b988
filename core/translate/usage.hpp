#pragma once

#include <map>
#include <set>
#include <string>

#include "cardtree/content.hpp"

namespace cardtree::translate {

/// What the loaded packs can put before a player, found by writing all their texts in English.
struct Usage {
  /// The packs' own definitions, and those of `std` that they reach or name.
  std::set<const Definition*> definitions{};
  /// The context of each message that a text uses, with a text in which it shows, or else "".
  std::map<std::string, std::string> examples{};
  bool has_runs = false;
};

/// With `std` alone, that is all of `std`.
Usage find_usage(const Content& content);

/// Whether players see the names of this section's definitions, even where none is written.
bool shows_names(Section section);

}  // namespace cardtree::translate
