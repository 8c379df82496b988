#include "core/text/signature.hpp"

#include <algorithm>

namespace cardtree::text {

std::vector<Section> Parameter::sections() const {
  if (type == "status") {
    return {Section::statuses};
  }
  if (type == "keyword") {
    return {Section::keywords};
  }
  if (type == "zone") {
    return {Section::zones};
  }
  if (type == "card_def" || type == "card_defs") {
    return {Section::cards, Section::relics, Section::potions, Section::abilities};
  }
  if (type == "unit_def") {
    return {Section::enemies, Section::heroes};
  }
  return {};
}

std::vector<Parameter> parameters_of(const Definition& action) {
  std::vector<Parameter> parameters;
  for (const Json& written : action.body["params"].items()) {
    Parameter& parameter = parameters.emplace_back();
    parameter.name = (written.is_object() ? written["name"] : written).text();
    parameter.fallback = written.find("default");
    if (const Json* type = written.find("type")) {
      parameter.type = type->text();
    }
  }
  return parameters;
}

std::vector<std::string> names_for_action(const Content& content, const std::string& head) {
  const Definition* action = content.find(Section::actions, head.substr(head.find(' ') + 1));
  if (action == nullptr) {
    return {};
  }
  std::vector<std::string> names{"to", "other", "receiver", "given", "less", "times"};
  for (const Parameter& parameter : parameters_of(*action)) {
    names.push_back(parameter.name);
  }
  return names;
}

std::optional<ActionCall> call_of(const Json& effect, const Content& content) {
  // A parameter may have the same name as an action. The key that names the action is the one whose
  // parameters cover all the other keys.
  for (const Json::Member& candidate : effect.members()) {
    const Definition* action = content.find(Section::actions, candidate.key, candidate.where);
    if (action == nullptr || candidate.key == "batch") {
      continue;
    }
    const std::vector<Parameter> parameters = parameters_of(*action);
    const auto belongs = [&](const Json::Member& other) {
      return &other == &candidate || other.key == "to" || other.key == "from" ||
             other.key == "as" ||
             std::ranges::find(parameters, other.key, &Parameter::name) != parameters.end();
    };
    if (std::ranges::all_of(effect.members(), belongs)) {
      return ActionCall{action, &candidate.value};
    }
  }
  return std::nullopt;
}

std::vector<const Json*> one_or_many(const Json& value) {
  std::vector<const Json*> items;
  for (const Json& item : value.items()) {
    items.push_back(&item);
  }
  if (!value.is_array() && !value.is_null()) {
    items.push_back(&value);
  }
  return items;
}

}  // namespace cardtree::text
