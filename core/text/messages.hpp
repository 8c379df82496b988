#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "core/text/language.hpp"

// How the packs' words stand in a PO file. A message's context is a key of `texts`, or else names
// a phrase of a definition. Its source is the English.
namespace cardtree::text {

/// A context such as "label rooms sample:well", "name enemies sample:rook peck" or "name pack
/// sample".
struct PhraseKey {
  /// The keys that lead to the phrase, joined by dots. Those of effects are left out.
  std::string path{};
  /// None for a pack's header or its theme.
  std::optional<Section> section{};
  std::string id{};
  std::string move{};

  static std::optional<PhraseKey> parse(std::string_view context);
  [[nodiscard]] std::string context() const;
  /// Whether it is also a key of `texts`: the `name` or `text` of a definition or a move.
  [[nodiscard]] bool is_entry() const;
  /// Whether its words are a template. A room's text, for one, is shown as it stands.
  [[nodiscard]] bool is_template() const;
};

/// A phrase's English, or else its first language.
const std::string& source_words(const Json& phrase);

/// A wording as the text of a message: a line for its `text`, then "[form] words" for each other.
std::string message_of(const Json& wording);
/// The reverse.
Json wording_of(std::string_view message, const Location& where);

/// The entries of `texts` that have this key, in the order of their packs.
std::vector<const Definition*> entries_with_key(const Content& content, std::string_view key);

/// Whether a message's source is what the packs say today. If not, its translation is not shown.
bool is_current(const Content& content, const PoMessage& message);

/// What keeps a translation from being shown: a broken template, a placeholder that has no value or
/// that is left out, or the wrong number of forms.
Diagnostics check_message(const Content& content, const Language& language,
                          const PoMessage& message);

}  // namespace cardtree::text
