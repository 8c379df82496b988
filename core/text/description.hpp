#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/text/clause_writer.hpp"

namespace cardtree::text {

/// What to describe, and what is known of this copy of it.
struct Subject {
  const Definition* definition = nullptr;
  /// One of the unit's moves, or empty to describe the unit itself.
  std::string move{};
  /// The move's own object, if a battle writes it out in place of the definition's.
  const Json* written_move = nullptr;
  int level = 0;
  /// None for a status that is on no unit.
  std::optional<int> stacks{};
  const Snapshot::Card* copy = nullptr;
  /// Takes the place of its own text, if not null.
  const Template* own_text = nullptr;
};

/// A card's cost at its level, before any modifier; none if only a battle can tell.
std::optional<int> printed_cost(const Content& content, const Subject& subject);

/// Its whole text: the author's if there is one, else from its effects and rules.
Text describe(ClauseWriter& clause_writer, const Subject& subject);

}  // namespace cardtree::text
