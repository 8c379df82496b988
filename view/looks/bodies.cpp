#include "view/looks/bodies.hpp"

#include "core/replay/definitions.hpp"

namespace cardtree::view {

std::vector<const Json*> written_units(const Json& battle) {
  std::vector<const Json*> units;
  for (const std::string_view side : {"heroes", "enemies"}) {
    for (const Json& unit : battle[side].items()) {
      if (unit.is_object()) {
        units.push_back(&unit);
      }
    }
  }
  return units;
}

std::vector<const Json*> bodies_with_looks(const Content& content) {
  std::vector<const Json*> bodies;
  const auto add = [&](const Json& body) {
    bodies.push_back(&body);
    for (const Json::Member& move : body["moves"].members()) {
      bodies.push_back(&move.value);
    }
  };
  for (const Definition* definition : rules_definitions(content)) {
    add(definition->body);
    for (const Json* unit : written_units(definition->body)) {
      add(*unit);
    }
  }
  return bodies;
}

}  // namespace cardtree::view
