#include <algorithm>

#include "core/content/data.hpp"

namespace cardtree {
namespace {

struct SectionName {
  std::string_view key;
  std::string_view singular;
};

constexpr std::array<SectionName, kSectionCount> kSectionNames{{
    {"actions", "action"},
    {"battles", "battle"},
    {"card_types", "card type"},
    {"cards", "card"},
    {"enemies", "enemy"},
    {"heroes", "hero"},
    {"keywords", "keyword"},
    {"potions", "potion"},
    {"relics", "relic"},
    {"statuses", "status"},
    {"values", "value"},
    {"variables", "variable"},
    {"zones", "zone"},
    {"animations", "animation"},
    {"action_animations", "action animation"},
    {"actors", "actor"},
    {"state_machines", "state machine"},
    {"sheets", "sheet"},
    {"sounds", "sound"},
    {"texts", "text"},
    {"gauntlets", "gauntlet"},
    {"pools", "pool"},
    {"rooms", "room"},
    {"runs", "run"},
    {"abilities", "ability"},
}};

}  // namespace

std::string_view to_string(Section section) {
  return kSectionNames.at(static_cast<std::size_t>(section)).key;
}

std::string_view singular(Section section) {
  return kSectionNames.at(static_cast<std::size_t>(section)).singular;
}

std::optional<Section> parse_section(std::string_view key) {
  for (std::size_t place = 0; place < kSectionCount; ++place) {
    if (kSectionNames.at(place).key == key) {
      return static_cast<Section>(place);
    }
  }
  return std::nullopt;
}

}  // namespace cardtree
