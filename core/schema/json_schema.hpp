#pragma once

#include <map>

#include "cardtree/content.hpp"
#include "core/content/schema.hpp"

namespace cardtree {

/// The schemas of what the rules do not read. A section with none takes any JSON.
struct ViewSchemas {
  std::map<Section, const Schema*> sections{};
  const Schema* look = nullptr;
  const Schema* theme = nullptr;
};

/// A JSON Schema (draft 7) for the files of a pack. It knows each action in the content, and offers
/// the content's ids without insisting on them.
Json pack_schema(const Content& content, const ViewSchemas& view);

/// The same for a file of scenarios.
Json scenario_schema(const Content& content, const ViewSchemas& view);

}  // namespace cardtree
