#include "core/rules/keys.hpp"

namespace cardtree::rules {

const Definition* definition_of(const Program& program, Kind kind, Value value) {
  switch (kind) {
    case Kind::card_def:
      return program.cards[value].definition;
    case Kind::unit_def:
      return program.units[value].definition;
    case Kind::status:
      return program.statuses[value].definition;
    case Kind::keyword:
      return program.keywords[value].definition;
    case Kind::zone:
      return program.zones[value].definition;
    case Kind::card_type:
      return program.card_types[value];
    case Kind::action:
      return value != 0 ? program.actions[value]->definition : nullptr;
    case Kind::variable:
      return program.variables[value].definition;
    case Kind::battle:
      return program.battles[value].definition;
    case Kind::room:
      return program.rooms[value].definition;
    default:
      return nullptr;
  }
}

std::string key_of(const Definition& definition) {
  return std::string{to_string(definition.section)} + '/' + definition.full_id;
}

std::string key_of(const Program& program, Kind kind, Value value) {
  if (value == 0) {
    return "";
  }
  switch (kind) {
    case Kind::move:
      return std::string{program.move_names[value].text};
    case Kind::side:
      return value == kHeroSide ? "hero" : "enemy";
    case Kind::unit_def:
      return program.units[value].key;
    case Kind::battle:
      return program.battles[value].key;
    case Kind::variable:
      return program.variables[value].key;
    default:
      return key_of(*definition_of(program, kind, value));
  }
}

}  // namespace cardtree::rules
