#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/tree.hpp"

namespace cardtree::output {

/// Reads and validates the values in a tree's JSON. After a bad value it keeps the first error and
/// returns a harmless default, so callers test `error` once, at the end.
class FieldReader {
 public:
  explicit FieldReader(const Content& content) : content_(&content) {}

  [[nodiscard]] const std::optional<Diagnostic>& error() const { return error_; }
  void fail(const Json& json, std::string_view expected);

  std::int64_t integer(const Json& json, std::int64_t least, std::int64_t most);
  int integer(const Json& json);
  /// Null counts as an empty list.
  const std::vector<Json>& list(const Json& json);
  /// A view that outlives the JSON.
  std::string_view name(const Json& json);
  /// The place of a word among `words`.
  std::size_t word(const Json& json, std::span<const std::string_view> words);
  const Definition* action(const Json& full_id);

  // Each of these reads null as none.
  std::optional<UnitId> unit(const Json& json);
  std::optional<CardId> card(const Json& json);
  const Definition* definition(const Json& json);
  Datum::Value value(const Json& json);

 private:
  const Definition* find(Section section, const Json& full_id);

  const Content* content_;
  std::optional<Diagnostic> error_;
};

}  // namespace cardtree::output
