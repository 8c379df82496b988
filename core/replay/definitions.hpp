#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cardtree/content.hpp"

namespace cardtree {

/// Whether a game registered it from C++.
bool is_native(const Definition& definition);
/// Every definition that can affect a battle.
std::vector<const Definition*> rules_definitions(const Content& content);

/// The first place where two documents differ.
struct JsonDifference {
  /// "effects.0.attack"; empty for the whole.
  std::string path{};
  /// As JSON, or "nothing".
  std::string was{};
  std::string now{};
  /// The place of the new value or, if it is missing, of the object that should hold it.
  Location where{};
};

std::optional<JsonDifference> first_difference(const Json& was, const Json& now);

struct DefinitionChange {
  Section section = Section::actions;
  std::string full_id{};
  JsonDifference difference{};
};

/// How the rules in `was` differ in `now`, and which of `reached_now` are new. Names, texts and
/// looks do not count.
std::vector<DefinitionChange> changed_definitions(const Content& was, const Content& now,
                                                  std::span<const Definition* const> reached_now);

}  // namespace cardtree
