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

/// Words that can stand in a template, with what grammar needs to know of them.
struct Phrase {
  Text text{};
  bool plural = false;
  /// Other wordings, for `{name.form}`.
  std::map<std::string, Text, std::less<>> forms{};
  /// For an amount: joins it to a noun, which is given in the singular and the plural.
  std::function<Text(const Text& one, const Text& many)> counting{};
  /// True for a clause with a condition or a loop. A reader would take that to cover any clause
  /// joined to it.
  bool compound = false;
};

Phrase number_phrase(std::int64_t value, Span::Kind kind = Span::Kind::number);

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
  };

  Kind kind = Kind::words;
  /// The words, or the name.
  std::string text{};
  std::string ending{};
  std::vector<std::vector<Piece>> branches{};
  Location where{};
};

using Template = std::vector<Piece>;

/// `source` is a JSON string.
Result<Template> parse_template(const Json& source);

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
