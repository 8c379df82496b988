#include "view/theme/theme.hpp"

namespace cardtree::view {
namespace {

template <typename Style>
Style style_by_id(const std::map<std::string, Style, std::less<>>& styles,
                  const Definition& definition, const Style& otherwise) {
  auto found = styles.find(definition.full_id);
  found = found != styles.end() ? found : styles.find(definition.id);
  return found != styles.end() ? found->second : otherwise;
}

std::string_view unwritten_card_type(Section section) {
  switch (section) {
    case Section::cards:
      return "skill";
    case Section::relics:
      return "relic";
    case Section::potions:
    case Section::abilities:
      return "potion";
    default:
      return "";
  }
}

}  // namespace

PileStyle Theme::pile(const Definition& zone) const {
  const bool has_own_widget = zone.id == roles.hand || zone.id == roles.in_play ||
                              zone.id == roles.relics || zone.id == roles.potions;
  return style_by_id(piles, zone, {.shown = !has_own_widget});
}

ResourceStyle Theme::resource(const Definition& variable) const {
  return style_by_id(
      resources, variable,
      {.color = colors.special, .shown = variable.body["resource"].boolean().value_or(false)});
}

const CardFrame& Theme::frame(const Definition& card, const Definition* type) const {
  for (const Definition* each : {&card, type}) {
    if (each != nullptr) {
      if (const auto found = frame_of.find({each->section, each->full_id});
          found != frame_of.end()) {
        return *found->second;
      }
    }
  }
  return frames.front();
}

const Definition* card_type_of(const Content& content, const Definition& definition) {
  const Json& id = definition.body["type"];
  const Definition* written =
      id.is_string() ? content.find(Section::card_types, id.text(), id.where()) : nullptr;
  return written != nullptr
             ? written
             : content.find(Section::card_types, unwritten_card_type(definition.section));
}

}  // namespace cardtree::view
