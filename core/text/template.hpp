#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/text.hpp"

namespace cardtree::text {

/// What picks among the forms of the words that agree with a phrase.
struct Agreement {
  /// For a whole number in a language with a plural rule: how many forms there are, and its own.
  std::size_t plural_forms = 0;
  std::size_t plural_form = 0;
  /// Its place among the language's genders.
  std::size_t gender = 0;
  bool is_nonzero = false;
};

/// Words that can stand in a template, with what grammar needs to know of them.
struct Phrase {
  Text text{};
  bool plural = false;
  /// Other wordings, for `{name.form}`.
  std::map<std::string, Text, std::less<>> forms{};
  /// For an amount: joins it to a noun, which is given in each plural form. `agreeing` is the
  /// one that the amount would take as a number.
  std::function<Text(const std::vector<Text>& noun, std::size_t agreeing)> counting{};
  /// True for a clause with a condition or a loop. A reader would take that to cover any clause
  /// joined to it.
  bool compound = false;
  /// `StringTable::argument` works this out.
  Agreement agreement{};
};

Phrase number_phrase(std::int64_t value, Span::Kind kind = Span::Kind::number);

/// A name as a keyword span in each of its forms, so that it gets a tooltip.
Phrase marked_as(Phrase name, const Definition* subject);
/// A name with the same words after each of its forms, such as the "+" of an upgrade.
Phrase with_suffix(Phrase name, const Text& suffix);

/// One run of a template.
struct Piece {
  enum class Kind : std::uint8_t {
    words,
    /// `{name}` or `{name:ending}`
    value,
    /// `{name|one|many}`
    agreement,
    /// `{name*one|many}`
    counted,
    /// `{?...}`: left out if a value in it is missing.
    optional,
    /// `{name~he|she}`
    gender,
    /// `{name?yes|no}`
    test,
  };

  Kind kind = Kind::words;
  /// Its words stand in for a translation that is missing.
  bool is_untranslated = false;
  /// The words, or the name.
  std::string text{};
  std::string ending{};
  std::vector<std::vector<Piece>> branches{};
  Location where{};
};

using Template = std::vector<Piece>;

/// `source` is a JSON string.
Result<Template> parse_template(const Json& source);

/// Marks all its words as standing in for a translation.
void mark_untranslated(Template& pieces);

/// Gives the phrase for a name, or none if there is no such.
using Lookup = std::function<std::optional<Phrase>(const Piece& placeholder)>;

struct Filled {
  Text text{};
  /// False if a value was missing; its name then stands in its place.
  bool complete = true;
};

Filled fill(const Template& pieces, const Lookup& lookup);

/// Every piece that names a value, nested ones too.
std::vector<const Piece*> placeholders(const Template& pieces);

}  // namespace cardtree::text
