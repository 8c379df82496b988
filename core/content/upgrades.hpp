#pragma once

#include <string_view>
#include <vector>

#include "cardtree/content.hpp"

/// Reads a card's `upgrades`, which list what each level replaces.
namespace cardtree {

/// The card's `keywords` or `target` at this level; null JSON if it has none.
const Json& key_at_level(const Definition& card, std::string_view key, int level);

/// The keywords that are printed on the card at this level, by full id.
std::vector<const Definition*> keywords_at_level(const Content& content, const Definition& card,
                                                 int level);

/// How often a card with no `max_level` can be upgraded.
int default_max_level(const Definition& card);

}  // namespace cardtree
