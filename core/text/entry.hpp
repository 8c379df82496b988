#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/language.hpp"
#include "core/text/template.hpp"
#include "core/text/term.hpp"

namespace cardtree::text {

/// An entry of `texts` in one language.
struct Wording {
  /// The main one is "text".
  std::map<std::string, Template, std::less<>> forms{};
  bool plural = false;
  Location where{};
  /// The key of its entry, as it is written.
  std::string key{};
};

/// `source` is a template, or an object of them by form.
Result<Wording> parse_wording(const Json& source);

/// A key of `texts`, parsed. `do apply: to == you` has the head "do std:apply", and applies when
/// one of the facts matches the pattern `to == you`. A fact is a condition known to hold for the
/// effect, such as the value of one of its arguments.
struct EntryKey {
  std::string head{};
  std::vector<Term> patterns{};
};

Result<EntryKey> parse_key(const std::string& key, const Location& where, const Content& content);
/// Whether a pattern follows this first word of a key, as it follows "value".
bool takes_pattern(std::string_view word);

/// Reports forms that do not suit the language's plurals and genders.
Diagnostics check_grammar(const Wording& wording, const Language& language);

/// What `{@id}` or `{@id.form}` names.
struct Mention {
  /// Null if nothing has the id.
  const Definition* definition = nullptr;
  /// Empty, or a dot before each form.
  std::string_view forms{};
};

Mention mentioned_by(const Piece& placeholder, const Content& content);

/// The full id of the action or value that a rule names.
std::string event_id(const Content& content, const std::string& id, const Location& where);

}  // namespace cardtree::text
