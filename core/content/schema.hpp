#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"

namespace cardtree {

struct Schema;

/// What a key's value must be.
enum class Form : std::uint8_t {
  any,
  boolean,
  integer,
  real,
  string,
  /// One of `Key::words`.
  word,
  /// A string, or strings by language.
  phrase,
  /// A number, true or false, or a string that holds an expression.
  expression,
  /// The id of something in `Key::section`. Its reader looks it up.
  id,
  /// A list of effects. The rules compiler reads it.
  effects,
  /// An object of `Key::schema`.
  object,
};

/// How many values of its form a key holds.
enum class Count : std::uint8_t { one, list, one_or_list, by_name };

struct Key {
  std::string_view name{};
  Form form = Form::any;
  /// One sentence, shown by editors.
  std::string_view doc{};
  Count count = Count::one;
  bool required = false;
  const Schema* schema = nullptr;
  Section section = Section::actions;
  std::vector<std::string_view> words{};
  /// An `object` that may also be written as one number or string.
  bool shorthand = false;
  /// A number that may also be written as an expression in quotes. Its reader compiles that.
  bool computed = false;
};

/// The keys that one kind of object may have. One table serves the checker and the schema.
struct Schema {
  /// With its article: "a card".
  std::string_view name{};
  std::vector<Key> keys{};

  [[nodiscard]] const Key* find(std::string_view key) const;
};

/// Reports unknown, misplaced and missing keys and values of the wrong form, in nested schemas too.
void check_schema(const Json& value, const Schema& schema, Diagnostics& faults);

/// "did you mean 'x'?" for the closest of the names, or a short list of them if none is close.
std::string suggest(std::string_view wrong, std::span<const std::string_view> names);

/// The schema of a rules section's entries; null for the sections that the view reads.
const Schema* schema_of(Section section);
/// The schema of the `pack` object.
const Schema& pack_header_schema();

}  // namespace cardtree
