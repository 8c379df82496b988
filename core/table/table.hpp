#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "core/base/json_edit.hpp"

// A section of a pack as rows of named fields, which is what both directions work on.
namespace cardtree::table {

inline constexpr std::array kTableSections{Section::cards, Section::relics, Section::potions,
                                           Section::abilities, Section::enemies};
inline constexpr std::string_view kIdColumn = "id";
inline constexpr std::string_view kFingerprintColumn = "fingerprint";

/// What one cell shows.
struct Field {
  enum class Kind : std::uint8_t {
    name,
    /// An id or another single word.
    word,
    keywords,
    /// Generated, so it cannot be changed.
    text,
    /// The two cells of an `Amount`, which share a path.
    base,
    per_level,
    /// The two ends of a range, which share a path. `most` is empty for a single value.
    least,
    most,
  };

  std::string column{};
  Kind kind = Kind::base;
  std::string value{};
  /// From the definition's body. Nothing is there if the value is a default.
  JsonPath path{};
  /// Of a name.
  std::string language{};
  /// A column is written if one of its fields asks for it. Any can be read.
  bool asks_for_column = true;
  /// The column's `header_key`.
  std::string key{};

  [[nodiscard]] bool is_numeric() const { return kind >= Kind::base; }
};

/// A definition, or one move of an enemy.
struct Row {
  /// "slash", "rat/bite", or with its pack's id first if that is another.
  std::string id{};
  const Definition* definition = nullptr;
  /// Whether the table's pack defines or patches it.
  bool is_own = true;
  std::vector<Field> fields{};
  /// The first so many fields say what it is. The others are its numbers.
  std::size_t described = 0;

  /// Takes a `header_key`. Null if it has no such field.
  [[nodiscard]] const Field* find(std::string_view key) const;
};

/// Every loaded definition of the section, in the order of its files, with text in `language`.
std::vector<Row> rows_of(const Content& content, const Pack& pack, Section section,
                         const std::string& language);

/// The entry with which the pack patches or replaces another's definition, or null.
const Json* patch_by(const Content& content, const Pack& pack, const Definition& definition);

/// The rows as a CSV file, with no byte order mark.
std::string to_csv(const std::vector<Row>& rows, Section section);

}  // namespace cardtree::table
