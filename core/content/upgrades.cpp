#include "core/content/upgrades.hpp"

#include <algorithm>

namespace cardtree {

const Json& key_at_level(const Definition& card, std::string_view key, int level) {
  const Json* latest = &card.body[key];
  for (const Json& upgrade : card.body["upgrades"].items()) {
    if (level-- > 0 && upgrade.find(key) != nullptr) {
      latest = &upgrade[key];
    }
  }
  return *latest;
}

std::vector<const Definition*> keywords_at_level(const Content& content, const Definition& card,
                                                 int level) {
  std::vector<const Definition*> keywords;
  for (const Json& id : key_at_level(card, "keywords", level).items()) {
    if (const Definition* found = content.find(Section::keywords, id.text(), id.where())) {
      keywords.push_back(found);
    }
  }
  std::ranges::sort(keywords, {}, &Definition::full_id);
  return keywords;
}

int default_max_level(const Definition& card) {
  return std::max(1, static_cast<int>(card.body["upgrades"].items().size()));
}

}  // namespace cardtree
