#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cardtree/content.hpp"

namespace cardtree::text {

struct Parameter {
  std::string name{};
  std::string type = "int";
  /// Null if it has none.
  const Json* fallback = nullptr;

  /// Where to look if its value is an id.
  [[nodiscard]] std::vector<Section> sections() const;
};

std::vector<Parameter> parameters_of(const Definition& action);

/// The values that a template has in an entry with this head, such as "do std:draw". None if there
/// is no such action.
std::vector<std::string> names_for_action(const Content& content, const std::string& head);

/// An effect that calls an action.
struct ActionCall {
  const Definition* action = nullptr;
  const Json* first_argument = nullptr;
};

/// None for a flow form.
std::optional<ActionCall> call_of(const Json& effect, const Content& content);

/// A list's items, or else the value itself unless it is null.
std::vector<const Json*> one_or_many(const Json& value);

}  // namespace cardtree::text
