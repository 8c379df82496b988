#include "core/output/description.hpp"

namespace cardtree {

Json kinds_json(const Intent& intent) {
  Json kinds = Json::array();
  for (const Intent::Kind kind : intent.kinds) {
    kinds.push(to_string(kind));
  }
  return kinds;
}

Json description_json(const Writer& writer, const Definition& definition, int level) {
  Json entry = Json::object({{"section", to_string(definition.section)},
                             {"id", definition.id},
                             {"name", writer.name(definition)},
                             {"text", to_string(writer.describe(definition, level))}});
  for (const Json::Member& move : definition.body["moves"].members()) {
    const Intent intent = writer.intent(definition, move.key);
    Json* moves = entry.find("moves");
    (moves != nullptr ? *moves : entry.set("moves", Json::array()))
        .push(Json::object({{"id", move.key},
                            {"name", intent.name},
                            {"kinds", kinds_json(intent)},
                            {"amount", to_string(intent.amount)},
                            {"text", to_string(intent.text)}}));
  }
  return entry;
}

}  // namespace cardtree
