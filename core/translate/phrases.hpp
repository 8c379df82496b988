#pragma once

#include <string_view>
#include <vector>

#include "core/schema/json_schema.hpp"
#include "core/text/messages.hpp"

namespace cardtree::translate {

/// Words that an author wrote for players, outside `texts`.
struct WrittenPhrase {
  text::PhraseKey key{};
  const Json* words = nullptr;
  /// What the schema says of its key.
  std::string_view doc{};
};

/// The value of every key that a schema marks as a phrase, at any depth. Where no schema says what
/// a value is, strings by language count too.
std::vector<WrittenPhrase> phrases_of(const Definition& definition, const ViewSchemas& view);
/// The same for the pack's header.
std::vector<WrittenPhrase> phrases_of(const Pack& pack, const ViewSchemas& view);
/// The same for the value of `theme` in the pack's theme file.
std::vector<WrittenPhrase> phrases_of_theme(const Pack& pack, const Json& theme,
                                            const ViewSchemas& view);

}  // namespace cardtree::translate
